#include "rocm/include/hip/hip_runtime.h"

#ifndef KERNEL
#define KERNEL ByLibrary
#endif

__global__ void KERNEL(int* value) { *value = TENSORFLOW_USE_ROCM; }

int RocmMajor() { return HIP_VERSION_MAJOR; }
