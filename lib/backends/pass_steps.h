// Steps that make one result out of what the host's and the targets' passes each wrote.
#pragma once

#include <functional>
#include <string>

#include "lib/backends/gpu_job.h"
#include "lib/plan/plan.h"

namespace gpucc {

StatusOr<Words> ReadFiles(const Words& paths);

// Writes and delivers the job's depfile. `rules` is asked for the passes' make rules once the
// `after` files exist.
void AddDepfileStep(const GpuJob& job, const Words& after,
                    const std::function<StatusOr<Words>()>& rules, Plan& plan);

// No single pass stands for a GPU source, and a cache around gpucc hashes what -E prints.
Step JoinTextsStep(const Words& texts, const std::string& output);

}  // namespace gpucc
