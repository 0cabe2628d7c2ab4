// Questions that the CUDA toolkit's own programs answer.
#pragma once

#include <string>
#include <vector>

#include "lib/options/targets.h"
#include "lib/support/process.h"
#include "lib/toolkit/cuda_toolkit.h"

namespace gpucc {

// Runs nvcc without the variables that add to its command line: gpucc has applied those already.
Command NvccCommand(const CudaToolkit& toolkit, ArrayRef<std::string> arguments);

// Such as "13.0.88".
StatusOr<std::string> CudaVersion(const CudaToolkit& toolkit);

// In rising order.
StatusOr<std::vector<Arch>> SupportedArchs(const CudaToolkit& toolkit);

// The architectures of this machine's GPUs. Having none is an error.
StatusOr<std::vector<Arch>> NativeArchs(const CudaToolkit& toolkit);

// Asks `toolkit`, which must outlive the query. For its default, nvcc probes `host_program`.
ArchQuery ArchQueryFor(const CudaToolkit& toolkit, const std::string& host_program);

}  // namespace gpucc
