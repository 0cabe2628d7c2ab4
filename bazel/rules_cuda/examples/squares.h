#pragma once

#include <cuda_runtime_api.h>

// Sets results[i] to i * i on the GPU. `count` is at most 1024.
cudaError_t ComputeSquares(int* results, int count);
