// Plans the compile of a CUDA source with nvcc's programs.
//
// Where gpucc cannot follow nvcc's listing, the plan is nvcc itself.
#pragma once

#include "lib/action/plan.h"
#include "lib/job/gpu_job.h"

namespace gpucc {

// Runs `nvcc --dryrun`, and no compile. `for_cache` marks the steps that may be reused.
StatusOr<Plan> PlanNvccCompile(const GpuJob& job, bool for_cache);

}  // namespace gpucc
