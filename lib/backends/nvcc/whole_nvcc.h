// The plan whose one step is nvcc itself, for a compile that gpucc cannot follow.
#pragma once

#include "lib/backends/nvcc/query.h"
#include "lib/plan/plan.h"

namespace gpucc {

StatusOr<Plan> PlanWholeNvcc(const GpuJob& job, const NvccQuery& query, const Fallback& fallback);

}  // namespace gpucc
