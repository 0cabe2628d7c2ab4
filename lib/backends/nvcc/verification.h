// For --gpucc-prune=verify: checks a pruned compile against the whole one.
#pragma once

#include "lib/backends/nvcc/context.h"

namespace gpucc {

// The two pipelines match step for step: the second is not pruned yet. Makes all their steps really
// run, silences the second's, and gives the step that compares what they wrote and said.
Step VerifyStep(const NvccContext& context, Pipeline& whole, Pipeline& pruned);

}  // namespace gpucc
