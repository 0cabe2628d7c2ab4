#!/usr/bin/env bash
# The workloads give the right results through clang, and so does its relocatable code beside nvcc's.
# shellcheck source=tests/e2e/lib/test.sh
source "$(dirname "$0")/../lib/test.sh"
# shellcheck source=tests/e2e/lib/gpu.sh
source "$repo_dir/tests/e2e/lib/gpu.sh"
# shellcheck source=tests/e2e/lib/clang.sh
source "$repo_dir/tests/e2e/lib/clang.sh"

needs_installed cutlass
for source in "$repo_dir"/benchmarks/workloads/*.cu; do
  native -std=c++17 -O2 -I"$dev_dir/cutlass/include" "$source" -o app
  ./app
done

cat >main.cu <<'CU'
#include "expect.h"
extern __device__ int scaled(int);
__device__ int factor = 6;
__global__ void k(int* p) { *p = scaled(7); }
int main() { expect(42, k); }
CU
echo 'extern __device__ int factor; __device__ int scaled(int x) { return x * factor; }' >scaled.cu
for pair in clang,clang clang,nvcc nvcc,clang; do
  native --gpucc-cuda-compiler="${pair%,*}" -O2 -dc main.cu
  native --gpucc-cuda-compiler="${pair#*,}" -O2 -dc scaled.cu
  ar rc libscaled.a scaled.o
  gpucc main.o libscaled.a -o app
  ./app
done
