// Finding the clang that compiles CUDA.
#pragma once

#include "lib/toolkit/clang_compiler.h"
#include "lib/toolkit/cuda_toolkit.h"

namespace gpucc {

bool UsesClangForCuda(const Settings& settings);

// The folder to give to clang's --cuda-path.
std::string RootForClang(const CudaToolkit& toolkit);

// Plain "clang" stands for the newest one on PATH, since each CUDA release needs a recent clang.
StatusOr<ClangCompiler> FindCudaClang(const Settings& settings, const CudaToolkit& toolkit);

}  // namespace gpucc
