// Finding a CUDA toolkit, as laid out by NVIDIA's installer, Debian, conda or pip.
#pragma once

#include <optional>
#include <string>

#include "lib/options/settings.h"
#include "lib/toolkit/host_compiler.h"

namespace gpucc {

struct CudaToolkit {
  std::string nvcc;     // What to run. It may be a script that adds options of its own.
  std::string bin_dir;  // Where the real nvcc is.
  // These have no symbolic links, so a depfile spells them as the search list does. Folders that
  // the host compiler searches anyway are left out.
  Words include_dirs;
  std::string library_dir;
  // Another toolkit's headers are in the host compiler's own folders, and would be found first.
  bool is_shadowed = false;
  // If `nvcc` is a script that does more than exec the real one: the command with which it would
  // preprocess now. That shows its host compiler, and the options that it adds.
  Words script_command;

  // The path of libNAME.a, or of libNAME.so with or without a version; empty if there is none.
  std::string StaticLibrary(StringRef name) const;
  std::string SharedLibrary(StringRef name) const;
};

// Set while gpucc asks a script named nvcc where the real one is. If the script leads back to
// gpucc, that must fail, so that the script is passed over.
inline constexpr const char* kProbingVariable = "GPUCC_PROBING_NVCC";

// Whether a launcher's first word is an nvcc, under that name or one such as nvcc.real.
bool IsNvccProgram(const std::string& word);

// Predicts, without starting a process, which host compiler nvcc will choose for the -ccbin value
// `ccbin`, which may be empty. If `nvcc --dryrun` later names another, that one counts.
std::optional<HostCompiler> ExpectedHostCompiler(const CudaToolkit& toolkit, StringRef ccbin);

// Starts no process unless nvcc is a script that does more than exec the real one.
StatusOr<CudaToolkit> FindCudaToolkit(const Settings& settings);

}  // namespace gpucc
