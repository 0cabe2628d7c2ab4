#!/usr/bin/env bash
# Kernels run from shared libraries, with or without relocatable code, and the libraries and the
# program share one runtime.
# shellcheck source=tests/e2e/lib/test.sh
source "$(dirname "$0")/../lib/test.sh"
# shellcheck source=tests/e2e/lib/gpu.sh
source "$repo_dir/tests/e2e/lib/gpu.sh"

cat >one.cu <<'CU'
#include "expect.h"
__global__ void one(int* p) { *p = 1; }
void run_one() { expect(1, one); }
void cause_error() { one<<<1, 5000>>>(nullptr); }
CU
echo '__device__ int two() { return 2; }' >helper.cu
cat >two.cu <<'CU'
#include "expect.h"
__device__ int two();
__global__ void kernel(int* p) { *p = two(); }
void run_two() { expect(2, kernel); }
CU
cat >main.cc <<'CC'
#include <cuda_runtime.h>
void run_one(), run_two(), cause_error();
int main() {
  run_one();
  run_two();
  cause_error();
  return cudaGetLastError() == cudaSuccess;
}
CC
native -fPIC -shared one.cu -o libone.so
native -fPIC -shared -fgpu-rdc two.cu helper.cu -o libtwo.so
gpucc main.cc -L. -lone -ltwo -Wl,-rpath,"$PWD" -o app
./app
