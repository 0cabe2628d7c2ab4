#include "plain/libraries.h"
#include "plain/name.h"

__global__ void FIRST_KERNEL(int* values) { values[threadIdx.x] += 1; }

void LaunchFirst(int* values, int threads) { FIRST_KERNEL<<<1, threads>>>(values); }

ErrorGetter FirstErrorGetter() { return cudaGetLastError; }
