// Marks the steps that may start warm, and those that a changed comment need not run again.
#pragma once

#include "lib/backends/nvcc/context.h"

namespace gpucc {

// Call it before any step is made the candidate of another.
void AllowWarmStarts(const NvccContext& context, Pipeline& pipeline);

// Whether no output of the pipeline can show a line number, unless the source asks for one.
bool MayCutOff(const NvccContext& context, Pipeline& pipeline);
// For a finished pipeline. `texts` are the outputs of preprocessing, and `plan` has the read sets.
void AddCutOff(const NvccContext& context, const Words& texts, Pipeline& pipeline, Plan& plan);

}  // namespace gpucc
