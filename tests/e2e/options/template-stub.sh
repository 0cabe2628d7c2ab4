#!/usr/bin/env bash
# CUDA 13 makes the stubs of kernel templates local. The option that undoes this must reach it.
# shellcheck source=tests/e2e/lib/driver.sh
source "$(dirname "$0")/../lib/driver.sh"

echo 'template <class T> __global__ void fill(T*) {} template __global__ void fill(float*);' >def.cu
cat >use.cu <<'END'
template <class T> __global__ void fill(T*);
int main(int argc, char**) { if (argc > 1) fill<float><<<1, 1>>>(nullptr); }
END
cu -static-global-template-stub=false def.cu use.cu -o app
./app
has_kernel app 'fill<float>'
