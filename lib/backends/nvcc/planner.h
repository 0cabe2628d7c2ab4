// Plans the compile of a CUDA source with nvcc's programs.
//
//     per target:  preprocess -> cicc -> ptxas -> fatbinary ----------+
//                                  \ stub                             +-> insert fatbin
//     host:        preprocess -> cudafe++ -> preprocess -> compile ---+
//
// Where gpucc cannot follow nvcc's listing, the plan is nvcc itself.
#pragma once

#include "lib/backends/gpu_job.h"
#include "lib/plan/plan.h"

namespace gpucc {

// Runs `nvcc --dryrun`, and no compile. `for_cache` marks the steps that may be reused.
StatusOr<Plan> PlanNvccCompile(const GpuJob& job, bool for_cache);

}  // namespace gpucc
