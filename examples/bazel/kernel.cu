#include "arithmetic.cuh"
#include "kernel.h"

constexpr int kThreads = 256;

__global__ void Saxpy(int count, float a, const float* x, float* y) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count) y[i] = MultiplyAdd(a, x[i], y[i]);
}

void LaunchSaxpy(int count, float a, const float* x, float* y) {
  Saxpy<<<(count + kThreads - 1) / kThreads, kThreads>>>(count, a, x, y);
}
