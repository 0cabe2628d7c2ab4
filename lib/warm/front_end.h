// Runs cicc or cudafe++ as a fork of a process that has read the start of the same text, and leaves
// paused processes where later runs are likely to want them.
#pragma once

#include "lib/warm/attempt.h"

namespace gpucc::warm {

StatusOr<Success> RunFrontEnd(Attempt& attempt);

}  // namespace gpucc::warm
