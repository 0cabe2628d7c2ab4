#!/usr/bin/env bash
# Which SYCL implementation is used, and what is said when there is none.
# shellcheck source=tests/e2e/lib/test.sh
source "$(dirname "$0")/../lib/test.sh"

unset SYCL_TOOLKIT_PATH
COMPUTECPP_TOOLKIT_PATH=/opt/computecpp refuses 'ComputeCpp, which is discontinued' gpucc -sycl_compile -c m.cc
has err 'DPC\+\+.*TRISYCL_INCLUDE_DIR'
SYCL_TOOLKIT_PATH=$PWD refuses 'no DPC\+\+ compiler in' gpucc -fsycl -c m.cc
refuses "cannot find the SYCL compiler 'nothing'" gpucc -fsycl --gpucc-sycl-compiler=nothing -c m.cc
TRISYCL_INCLUDE_DIR=$PWD refuses 'no SYCL headers in' gpucc -fsycl -c m.cc

# C is never SYCL, and the host compiler sees none of its options.
echo 'int main(void) { return 0; }' >c.c
gpucc -fsycl -fsycl-targets=spir64 -Xsycl-target-backend=spir64 '-device pvc' c.c -o app
./app

# Headers of our own show that a header-only implementation is left to the host compiler.
mkdir -p headers/CL
echo 'consteval int answer() { return 42; }' >headers/CL/sycl.hpp
printf '#include <CL/sycl.hpp>\nint main() { return answer() - 42; }\n' >a.cc
TRISYCL_INCLUDE_DIR=headers gpucc -sycl_compile a.cc -o app
./app
refuses 'does not apply to SYCL' gpucc -fsycl --offload-arch=sm_80 -c m.cc
