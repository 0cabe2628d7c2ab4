// Carries out a command line that is all the host compiler's work.
#pragma once

#include "lib/options/invocation.h"
#include "lib/toolkit/host_compiler.h"

namespace gpucc {

// A compile that can be cached goes through the cache. For anything else, the compiler replaces
// this process. `arguments` hold none of gpucc's own options.
Status RunHostLine(const Settings& settings, const HostCompiler& compiler, Words arguments);

}  // namespace gpucc
