// Nothing on the host refers to the library that this kernel calls. The kernel runs under --gpu.

#include "rules/callee.cuh"

__device__ int value = 14;

__global__ void Caller() { value = Triple(value); }

int main(int argc, char**) {
  if (argc < 2) return 0;
  Caller<<<1, 1>>>();
  int result = 0;
  return cudaMemcpyFromSymbol(&result, value, sizeof result) == cudaSuccess && result == 42 ? 0 : 1;
}
