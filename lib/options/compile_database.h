// Reading compile_commands.json.
#pragma once

#include <string>

#include "lib/support/status.h"
#include "llvm/Support/JSON.h"

namespace gpucc {

// `place` is the database, or the folder that holds it.
std::string CompileDatabasePath(const std::string& place);

// Every element is an object.
StatusOr<llvm::json::Array> ReadCompileDatabase(const std::string& path);

struct CompileEntry {
  std::string directory;  // Where the command runs.
  std::string file;       // As the entry spells it.
  Words command;
};
// A relative directory counts from `database_folder`.
StatusOr<CompileEntry> ReadCompileEntry(const llvm::json::Object& entry, StringRef database_folder);

// Drops what stands before the compiler: ccache, sccache, or gpucc before an nvcc.
ArrayRef<std::string> WithoutLaunchers(ArrayRef<std::string> command);

}  // namespace gpucc
