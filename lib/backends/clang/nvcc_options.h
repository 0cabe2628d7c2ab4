// What nvcc's options become when clang compiles CUDA or HIP.
#pragma once

#include "lib/options/invocation.h"

namespace gpucc {

// Fails, naming the option, if one changes the program and clang has no equivalent.
StatusOr<Words> TranslateNvccOptions(const CudaOptions& cuda, GpuLanguage language);

}  // namespace gpucc
