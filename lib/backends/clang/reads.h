// Which files a run of clang's front end reads, for the cache and for the user's depfile.
#pragma once

#include "lib/action/step.h"
#include "lib/job/gpu_job.h"

namespace gpucc {

// Gives the action of a front end further outputs: its read set, and make rules. Gives the path of
// the rule that the job's depfile needs.
std::string ListReadFiles(const GpuJob& job, const std::string& target, Action& action);

}  // namespace gpucc
