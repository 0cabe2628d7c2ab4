// Carries out a command line that is all the host compiler's work.
#pragma once

#include "lib/options/invocation.h"
#include "lib/toolkit/host_compiler.h"

namespace gpucc {

// The reason that a trace gives for a compile of which IsProbeOrLink() holds.
inline constexpr const char* kProbeIsUncached = "it is a trial compile, or makes no object";

// A compile that can be cached goes through the cache. For anything else, the compiler replaces
// this process. `arguments` hold none of gpucc's own options.
Status RunHostLine(const Settings& settings, const HostCompiler& compiler, Words arguments);

}  // namespace gpucc
