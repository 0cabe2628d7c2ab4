#!/usr/bin/env bash
# Relocatable code from clang links with nvcc's, and one that cannot is refused.
# shellcheck source=tests/e2e/lib/test.sh
source "$(dirname "$0")/../lib/test.sh"
# shellcheck source=tests/e2e/lib/clang.sh
source "$repo_dir/tests/e2e/lib/clang.sh"

mkdir a b
echo 'extern __device__ int twice(int); __global__ void one(int* p) { *p = twice(*p); }' >a/k.cu
echo '__global__ void two(int* p) { *p = 2; }' >b/k.cu
echo '__device__ int twice(int x) { return 2 * x; }' >twice.cu
# clang by itself would give these two the same module id.
(cd a && cu -fgpu-rdc -c k.cu)
(cd b && cu -dc k.cu)
cu --gpucc-cuda-compiler=nvcc -dc twice.cu
ar rc libtwice.a twice.o
gpucc m.cc a/k.o b/k.o libtwice.a -o app
kernels app >found
has found '^one'
has found '^two'
./app

clang_alone --cuda-gpu-arch=sm_80 -fgpu-rdc --offload-new-driver -c k.cu
refuses "the kernels of 'k.o' would be missing" gpucc m.cc k.o -o lost
no test -e lost
