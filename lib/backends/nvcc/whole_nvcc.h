// The plan whose one step is nvcc itself, for a compile that gpucc cannot follow.
#pragma once

#include "lib/action/plan.h"
#include "lib/backends/nvcc/query.h"

namespace gpucc {

StatusOr<Plan> PlanWholeNvcc(const GpuJob& job, const NvccQuery& query, const Fallback& fallback);

}  // namespace gpucc
