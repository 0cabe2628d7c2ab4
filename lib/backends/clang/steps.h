// Makes steps of clang's commands.
#pragma once

#include "lib/action/plan.h"
#include "lib/backends/clang/listing.h"
#include "lib/job/gpu_job.h"

namespace gpucc {

// The step is marked cacheable if the program is one whose reads and writes are known.
Step ClangStep(const ClangCommand& command, const GpuJob& job);

// If the last command is a host compile that only embeds the fat binary, has it embed a placeholder
// instead. It then runs beside the targets' compiles, and survives a new target. Gives the step
// that puts the real one in.
StatusOr<std::optional<Step>> EmbedFatbinLater(ClangCommand& last, const GpuJob& job);

}  // namespace gpucc
