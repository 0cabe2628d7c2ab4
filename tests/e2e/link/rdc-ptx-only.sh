#!/usr/bin/env bash
# An archive member that only device code needs is linked also when the objects hold PTX alone.
# Left to the driver, its absence would show only at the first launch.
# shellcheck source=tests/e2e/lib/test.sh
source "$(dirname "$0")/../lib/test.sh"

echo '__device__ int twice(int x) { return 2 * x; }' >def.cu
echo '__device__ int twice(int); __global__ void use(int* p) { *p = twice(*p); } int main() {}' >use.cu
gpucc -arch=compute_80 -dc def.cu use.cu
ar rc libdef.a def.o
gpucc use.o libdef.a -o app
equal "$(kernels app | xargs)" "twice(int) use(int*)"
