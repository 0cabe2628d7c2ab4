#!/usr/bin/env bash
# A member that only device code needs, for a variable, is still linked.
# shellcheck source=tests/e2e/lib/driver.sh
source "$(dirname "$0")/../lib/driver.sh"

echo '__device__ int counter; __constant__ int table[4];' >data.cu
cat >use.cu <<'END'
extern __device__ int counter;
extern __constant__ int table[4];
__global__ void use() { counter = table[1]; }
int main() {}
END
echo '__device__ int missing(); __global__ void unused(int* p) { *p = missing(); }' >unused.cu
cu -fgpu-rdc -c data.cu use.cu unused.cu
ar rc libdata.a unused.o data.o
quietly gpucc use.o libdata.a -o app
./app
equal "$(kernels app)" "use()"
