// For --gpucc-prune=verify: checks a pruned compile against the whole one.
#pragma once

#include "lib/backends/nvcc/context.h"

namespace gpucc {

// Gives the step that compares the two pipelines' outputs and warnings. They must match step for
// step, so call this before `pruned` is pruned. It also keeps the steps from being taken from the
// cache, and hides the messages of `pruned` from the user.
Step VerifyStep(const NvccContext& context, Pipeline& whole, Pipeline& pruned);

}  // namespace gpucc
