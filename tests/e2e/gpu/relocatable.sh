#!/usr/bin/env bash
# Relocatable device code runs: from an archive with an unused member, under device and host LTO,
# with debug information, as PTX alone, and with a launch from a kernel.
# shellcheck source=tests/e2e/lib/test.sh
source "$(dirname "$0")/../lib/test.sh"
# shellcheck source=tests/e2e/lib/gpu.sh
source "$repo_dir/tests/e2e/lib/gpu.sh"

echo '__device__ int seed = 20; __device__ int twice(int x) { return 2 * x + seed; }' >used.cu
echo 'void missing(); __global__ void other() {} void unused() { missing(); }' >unused.cu
cat >main.cu <<'CU'
#include "expect.h"
__device__ int twice(int);
__global__ void kernel(int* p) { *p = twice(11); }
int main() { expect(42, kernel); }
CU
check() {
  gpucc -fgpu-rdc "$@" -c used.cu unused.cu main.cu
  rm -f libparts.a
  gcc-ar rc libparts.a unused.o used.o
  gpucc main.o -L. -lparts -o app
  ./app
}
check --cuda-gpu-arch=native
check --cuda-gpu-arch=native -dlto
check --cuda-gpu-arch=native -flto -O2
check --cuda-gpu-arch=native -G
check -arch=compute_80

cat >nested.cu <<'CU'
#include "expect.h"
__global__ void child(int* p) { *p = 7; }
__global__ void parent(int* p) { child<<<1, 1>>>(p); }
int main() { expect(7, parent); }
CU
native -fgpu-rdc nested.cu -o nested
./nested
