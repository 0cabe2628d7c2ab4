// Turns an entry of a compilation database into two commands that write only to scratch folders.
#pragma once

#include <string>

#include "lib/options/compile_database.h"
#include "lib/support/process.h"

namespace gpucc {

// Both functions read response files, so the entry's directory must be the working folder.

// Whether the entry compiles its file as CUDA.
bool CompilesCuda(const CompileEntry& entry);

struct Replay {
  Command reference;  // With the compiler that the entry names.
  Command gpucc;
  std::string reference_output;
  std::string gpucc_output;
};

// Creates a folder in `scratch` for each side. `gpucc_flags` go at the end of gpucc's line.
StatusOr<Replay> PlanReplay(const CompileEntry& entry, const std::string& scratch,
                            ArrayRef<std::string> gpucc_flags);

}  // namespace gpucc
