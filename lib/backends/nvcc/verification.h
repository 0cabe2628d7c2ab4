// For --gpucc-prune=verify: checks a pruned compile against the whole one.
#pragma once

#include <vector>

#include "lib/backends/nvcc/context.h"

namespace gpucc {

// The two lists match step for step. Makes them all really run, silences the pruned ones, and gives
// the step that compares what they wrote and said.
Step VerifyStep(const NvccContext& context, std::vector<Step>& whole, std::vector<Step>& pruned);

}  // namespace gpucc
