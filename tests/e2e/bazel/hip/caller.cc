#include <hip/hip_runtime.h>

#if !defined(ON_HOST) && !defined(__HIP_DEVICE_COMPILE__)
#error host_copts went astray
#endif

__device__ int Triple(int value);

__global__ void Caller(int* value) { *value = Triple(*value); }

int main() {}
