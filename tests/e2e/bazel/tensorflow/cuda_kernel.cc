#include <answer.h>

#include "prefixed/answer.h"

#if GOOGLE_CUDA
#include "third_party/gpus/cuda/include/cuda_runtime.h"

__global__ void Answer(int* value) { *value = kAnswer; }
#endif

const char* CudaCompiler() {
#if defined(__NVCC__)
  return "nvcc";
#elif defined(__CUDA__)
  return "clang";
#else
  return "none";
#endif
}
