// Finding cuDNN, which is installed apart from the CUDA toolkit as often as in it.
#pragma once

#include <string>

#include "lib/toolkit/cuda_toolkit.h"

namespace gpucc {

struct Cudnn {
  std::string folder;  // As CUDNN_INSTALL_PATH would name it.
  std::string library;
  std::string version;  // Its header's, such as "9.13.0".
};

// Looks in `folder` if that is not empty, else in the toolkit and where ldconfig says.
StatusOr<Cudnn> FindCudnn(const CudaToolkit& toolkit, const std::string& folder);

}  // namespace gpucc
