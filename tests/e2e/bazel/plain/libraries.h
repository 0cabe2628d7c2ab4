#pragma once

#include <cuda_runtime_api.h>

using ErrorGetter = cudaError_t (*)();

// The cudaGetLastError that each library is bound to.
ErrorGetter FirstErrorGetter();
ErrorGetter SecondErrorGetter();

// Each of the threads adds to its own element: 1 in the first library, 10 in the second.
void LaunchFirst(int* values, int threads);
void LaunchSecond(int* values, int threads);
