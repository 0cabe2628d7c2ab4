#include <hip/hip_runtime.h>

#include "name.h"

__device__ int Triple(int value) { return 3 * value; }

__global__ void KERNEL(int* value) { *value = 1; }
