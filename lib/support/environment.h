// This process's environment variables.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "lib/support/text.h"

namespace gpucc {

// Changes to the environment for a child. A missing value removes the variable.
using EnvironmentChanges = std::map<std::string, std::optional<std::string>>;

// Empty when the variable is not set.
std::string GetEnv(const std::string& name);

// PATH, or the usual folders when it is not set.
std::string SearchPath();

// NAME=VALUE entries for a child. PATH is always among them: without it gcc finds neither its own
// installation nor the assembler.
Words ChildEnvironment(const EnvironmentChanges& changes);

// Bazel sets $PWD to /proc/self/cwd for every compile and link, whatever its sandbox.
inline bool IsRunByBazel() { return GetEnv("PWD") == "/proc/self/cwd"; }

// $VARIABLE, else $HOME/FALLBACK, else empty: how the XDG folders are found.
std::string UserDirectory(const std::string& variable, StringRef fallback);

}  // namespace gpucc
