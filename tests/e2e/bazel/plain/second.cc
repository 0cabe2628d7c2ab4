#include "plain/libraries.h"

__global__ void Second(int* values) { values[threadIdx.x] += 10; }

void LaunchSecond(int* values, int threads) { Second<<<1, threads>>>(values); }

ErrorGetter SecondErrorGetter() { return cudaGetLastError; }
