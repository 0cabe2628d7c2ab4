#include "examples/squares.h"

__global__ void Square(int* results) { results[threadIdx.x] = threadIdx.x * threadIdx.x; }

cudaError_t ComputeSquares(int* results, int count) {
  int* on_device = nullptr;
  const size_t bytes = count * sizeof(int);
  cudaError_t error = cudaMalloc(&on_device, bytes);
  if (error != cudaSuccess) return error;
  Square<<<1, count>>>(on_device);
  error = cudaGetLastError();
  if (error == cudaSuccess) error = cudaMemcpy(results, on_device, bytes, cudaMemcpyDeviceToHost);
  cudaFree(on_device);
  return error;
}
