// The name that sets one object's internal entities apart from every other's.
//
// nvcc's front ends turn anonymous namespaces into named ones, and the module id is that name.
// Two objects that meet in a link must never share one, or their template instances merge
// silently. nvcc derives it from the source's text, which makes every cicc wait for cudafe++.
// gpucc derives it from the command line, so it also survives an edit and a new target.
#pragma once

#include <string>

#include "lib/job/gpu_job.h"

namespace gpucc {

StatusOr<std::string> ModuleId(const GpuJob& job);

}  // namespace gpucc
