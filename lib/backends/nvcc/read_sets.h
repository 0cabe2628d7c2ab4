// Tells the cache what a compile by nvcc read.
#pragma once

#include "lib/backends/nvcc/context.h"

namespace gpucc {

// Adds the steps that write the plan's read sets. `texts` are the outputs of preprocessing.
void AddReadSetSteps(const NvccContext& context, Pipeline& pipeline, const Words& texts,
                     Plan& plan);

}  // namespace gpucc
