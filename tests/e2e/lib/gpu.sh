# shellcheck shell=bash
# For tests that launch kernels. Source it after test.sh. It writes expect.h, whose
# `expect(value, kernel)` launches a kernel and ends the program unless it stores that value.
needs_gpu

native() { gpucc --cuda-gpu-arch=native "$@"; }

cat >expect.h <<'CU'
#include <cstdio>
#include <cstdlib>
template <class Kernel, class... Args>
void expect(int value, Kernel kernel, Args... args) {
  int* result = nullptr;
  int got = 0;
  cudaMalloc(&result, sizeof got);
  cudaMemset(result, 0, sizeof got);
  kernel<<<1, 1>>>(result, args...);
  cudaError_t error = cudaGetLastError();
  if (error == cudaSuccess) error = cudaMemcpy(&got, result, sizeof got, cudaMemcpyDeviceToHost);
  if (error == cudaSuccess && got == value) return;
  std::printf("got %d, expected %d: %s\n", got, value, cudaGetErrorString(error));
  std::exit(1);
}
CU
