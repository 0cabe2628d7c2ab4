// Plans a compile by clang, ROCm's clang or DPC++, from the commands that its driver lists.
#pragma once

#include "lib/action/plan.h"
#include "lib/job/gpu_job.h"

namespace gpucc {

// `for_cache` marks the steps that may be reused, and has the plan tell what it read.
StatusOr<Plan> PlanClangCompile(const GpuJob& job, bool for_cache);

}  // namespace gpucc
