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

// Concatenates the passes' preprocessed `texts` for -E. A cache such as ccache hashes that output,
// and with one pass alone it would miss edits to code that only the other passes see.
Step JoinTextsStep(const Words& texts, const std::string& output);

}  // namespace gpucc
