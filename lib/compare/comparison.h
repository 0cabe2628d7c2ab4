// Compiles entries of a compilation database with their own compiler and with gpucc.
#pragma once

#include <string>
#include <vector>

#include "lib/compare/file_result.h"
#include "lib/options/compile_database.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace gpucc {

struct ComparisonOptions {
  std::string cuobjdump;
  size_t jobs = 1;
  Words gpucc_flags;  // Settings for gpucc's side.
};

// The results are in the entries' order. `on_progress` gets the number that are done. Each entry
// has a process of its own, forked from this one, which must have no other thread.
StatusOr<std::vector<FileResult>> CompareEntries(ArrayRef<CompileEntry> entries,
                                                 ComparisonOptions options,
                                                 llvm::function_ref<void(size_t)> on_progress);

// The entry's file as an absolute path.
std::string SourcePath(const CompileEntry& entry);

}  // namespace gpucc
