// gpucc-nvcc, and `gpucc /path/to/nvcc`: the command line is nvcc's.
#pragma once

#include <string>

#include "lib/support/status.h"

namespace gpucc {

// gpucc runs the steps that nvcc lists for the CUDA sources, and nvcc links the objects if asked
// to. Anything else goes to nvcc with the words unchanged. `nvcc` is empty unless gpucc is a
// launcher.
Status RunAsNvcc(const std::string& nvcc, ArrayRef<std::string> given);

}  // namespace gpucc
