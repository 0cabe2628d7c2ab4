// Finding the host compiler, and asking it what it uses.
#pragma once

#include "lib/options/settings.h"
#include "lib/support/process.h"

namespace gpucc {

struct HostCompiler {
  Words words;  // The program's path, then any further words of the setting.
  EnvironmentChanges environment;

  Command CommandFor(ArrayRef<std::string> arguments) const;
};

// `cxx` asks for the driver that acts as g++ does. The setting may name either driver: the other is
// looked for beside it. CC and CXX are never read, since they name gpucc.
StatusOr<HostCompiler> FindHostCompiler(const Settings& settings, bool cxx);

// A host compiler that is a wrapper script can add options from variables or files that gpucc
// cannot see. This is a digest of the commands that it would run now, for cache keys. Empty for a
// plain gcc or clang, and then no process is started.
std::string WrapperDigest(const HostCompiler& host);

// Removes the variables that make every run of gcc's preprocessor add a rule to a depfile.
void UnsetDepfileVariables(EnvironmentChanges& environment);

struct HostDetails {
  Words programs;     // The driver, the compiler proper and the assembler.
  Words search_dirs;  // Where #include looks, with the folders that do not exist yet.
};

// Compiles an empty C++ file with `options`, into the folder `scratch`.
StatusOr<HostDetails> ProbeHostCompiler(const HostCompiler& host, ArrayRef<std::string> options,
                                        const std::string& scratch);

}  // namespace gpucc
