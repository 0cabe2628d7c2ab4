// Carries out a parsed command line.
#pragma once

#include "lib/job/host.h"

namespace gpucc {

// When one command of the host compiler is all it takes, that replaces this process.
Status Build(Invocation invocation, const Settings& settings, const Toolchain& toolchain);

}  // namespace gpucc
