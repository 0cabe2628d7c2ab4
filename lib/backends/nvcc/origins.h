// Tells the cache what an nvcc plan read.
#pragma once

#include "lib/backends/nvcc/context.h"

namespace gpucc {

// Adds the probe of the host compiler, and sets `plan.origins`. Call it after all other steps.
void AddOrigins(const NvccContext& context, Plan& plan);

}  // namespace gpucc
