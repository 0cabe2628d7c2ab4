// The command line that has clang's driver compile a job to an object.
#pragma once

#include <string>
#include <vector>

#include "lib/job/gpu_job.h"

namespace gpucc {

struct ClangArguments {
  Words words;  // Without the output.
  // For CUDA. The driver is told only their source architectures.
  std::vector<Target> cuda_targets;
  std::string warnings;
};

StatusOr<ClangArguments> MakeClangArguments(const GpuJob& job);

}  // namespace gpucc
