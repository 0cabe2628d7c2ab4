// The compile of a C or C++ source on nvcc's command line, as in `nvcc -c a.cpp`.
#pragma once

#include <optional>
#include <string>

#include "lib/options/settings.h"
#include "lib/support/process.h"

namespace gpucc {

// If `nvcc` would only call the host compiler, runs that call through the cache. Gives nothing if
// nvcc is still to be run.
std::optional<Status> CompileHostSourceOfNvcc(const Settings& settings, Command nvcc,
                                              const std::string& source);

}  // namespace gpucc
