#include <cuda_runtime.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>

#include "kernel.h"

constexpr int kCount = 1000;

static void ExitOnError(cudaError_t error) {
  if (error == cudaSuccess) return;
  std::fprintf(stderr, "saxpy: %s\n", cudaGetErrorString(error));
  std::exit(EXIT_FAILURE);
}

int main() {
  float* x = nullptr;
  ExitOnError(cudaMallocManaged(&x, 2 * kCount * sizeof(float)));
  float* y = x + kCount;
  std::fill(x, x + kCount, 20.0f);
  std::fill(y, y + kCount, 2.0f);

  LaunchSaxpy(kCount, 2.0f, x, y);
  ExitOnError(cudaGetLastError());
  ExitOnError(cudaDeviceSynchronize());

  const long right = std::count(y, y + kCount, 42.0f);
  std::printf("%ld of %d results are right\n", right, kCount);
  return right == kCount ? EXIT_SUCCESS : EXIT_FAILURE;
}
