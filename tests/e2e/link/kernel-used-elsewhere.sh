#!/usr/bin/env bash
# The device link keeps a kernel that only a plain host object, or a CUDA object without relocatable
# code, refers to. nvlink would drop it, since gpucc shows it only the relocatable objects.
# shellcheck source=tests/e2e/lib/test.sh
source "$(dirname "$0")/../lib/test.sh"

echo '__global__ void here() {} __global__ void elsewhere() {} void f() { here<<<1, 1>>>(); }' >two.cu
echo 'void elsewhere(); void* address = (void*)elsewhere; int main() {}' >host.cc
cu -dc two.cu
gpucc two.o host.cc -o app
equal "$(kernels app | xargs)" "elsewhere() here()"
