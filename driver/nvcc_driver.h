// gpucc-nvcc, and `gpucc /path/to/nvcc`: the command line is nvcc's.
#pragma once

#include <string>

#include "lib/support/status.h"

namespace gpucc {

// Whether a first word makes gpucc a launcher for nvcc.
bool IsNvccProgram(const std::string& word);

// A plain compile of CUDA sources takes gpucc's own path, and nvcc links the objects if asked to.
// Anything else goes to nvcc with the words unchanged. `nvcc` is empty unless gpucc is a launcher.
Status RunAsNvcc(const std::string& nvcc, ArrayRef<std::string> words);

}  // namespace gpucc
