// Steps that make one result out of what the host's and the targets' passes each wrote.
#pragma once

#include <string>

#include "lib/action/plan.h"
#include "lib/job/gpu_job.h"

namespace gpucc {

StatusOr<Words> ReadFiles(const Words& paths);

// Writes and delivers the job's depfile, from the files with the passes' make rules.
void AddDepfileStep(const GpuJob& job, const Words& rules, Plan& plan);

// Gives `step` one more output, in `folder`, that holds what it printed. Gives that file's path.
std::string SaveMessages(Step& step, const std::string& folder, bool silence = false);

// No single pass stands for a GPU source, and a cache around gpucc hashes what -E prints.
Step JoinTextsStep(const Words& texts, const std::string& output);

}  // namespace gpucc
