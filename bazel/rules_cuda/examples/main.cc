// Squares a few numbers on the GPU and checks them. Exits with 77, the usual status for "skipped",
// when there is no GPU.

#include <cstdio>
#include <cstdlib>

#include "examples/squares.h"

constexpr int kCount = 8;
constexpr int kSkipped = 77;

int main() {
  int results[kCount] = {};
  const cudaError_t error = ComputeSquares(results, kCount);
  if (error == cudaErrorNoDevice || error == cudaErrorInsufficientDriver ||
      error == cudaErrorStubLibrary) {
    std::printf("Hello from the CPU. There is no usable GPU here, so the kernel did not run.\n");
    std::printf("The CUDA runtime says: %s\n", cudaGetErrorString(error));
    return kSkipped;
  }
  if (error != cudaSuccess) {
    std::fprintf(stderr, "hello_cuda: %s\n", cudaGetErrorString(error));
    return EXIT_FAILURE;
  }
  for (int i = 0; i < kCount; ++i) {
    if (results[i] == i * i) continue;
    std::fprintf(stderr, "hello_cuda: the GPU gave %d for %d squared\n", results[i], i);
    return EXIT_FAILURE;
  }
  std::printf("Hello from the GPU:");
  for (int result : results) std::printf(" %d", result);
  std::printf("\n");
  return EXIT_SUCCESS;
}
