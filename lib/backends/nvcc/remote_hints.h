// Marks the steps that a remote-execution cluster may run. See lib/cluster.
#pragma once

#include "lib/backends/nvcc/context.h"

namespace gpucc {

// Call it before the passes that copy steps.
void AllowRemoteExecution(const NvccContext& context, Pipeline& pipeline);

}  // namespace gpucc
