// Finding the host compiler, and asking it what it uses.
#pragma once

#include "lib/formats/verbose_output.h"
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

// The compiler that `name` means when gpucc launches it, or stands on PATH under that name.
StatusOr<HostCompiler> FindCompilerNamed(const std::string& name);

// Whether it is one of the names of gcc's and clang's drivers, as in x86_64-linux-gnu-g++-12.
bool IsCompilerName(StringRef name);
// Whether the program is such a driver itself, and no script or launcher in front of one.
bool IsPlainCompiler(const HostCompiler& host);
bool IsNamedClang(const HostCompiler& host);
// Whether a compiler that another gpucc started has led to this one.
bool IsRunByGpucc();

// A host compiler that is a wrapper script can add options from variables or files that gpucc
// cannot see. These are the commands that it would run now, for cache keys. Empty for a plain gcc
// or clang, and then no process is started.
std::string WrapperCommands(const HostCompiler& host, ArrayRef<std::string> options = {},
                            const std::string& source = "/dev/null");

// Removes the variables that make every run of gcc's preprocessor add a rule to a depfile.
void UnsetDepfileVariables(EnvironmentChanges& environment);

struct HostDetails {
  // The files that configure the driver, then the driver, the compiler proper and the assembler.
  Words programs;
  Words search_dirs;  // Where #include looks, with the folders that do not exist yet.
  CompilerFamily family = CompilerFamily::kOther;
  bool is_configured = false;  // By a specs file or a clang configuration file.
  Words added_options;  // The options in force, with those that a wrapper or such a file adds.
};

// Compiles an empty file with `options`, into the folder `scratch`.
StatusOr<HostDetails> ProbeHostCompiler(const HostCompiler& host, ArrayRef<std::string> options,
                                        const std::string& scratch,
                                        const std::string& language = "c++");

}  // namespace gpucc
