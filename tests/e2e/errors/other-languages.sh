#!/usr/bin/env bash
# HIP, SYCL and clang as the CUDA compiler are refused by name rather than compiled as something
# else.
# shellcheck source=tests/e2e/lib/driver.sh
source "$(dirname "$0")/../lib/driver.sh"

touch a.hip
refuses HIP gpucc -c a.hip
refuses HIP gpucc -x hip -c m.cc
refuses HIP gpucc -x rocm -c m.cc
refuses SYCL gpucc -fsycl -c m.cc
refuses SYCL gpucc -sycl_compile -c m.cc
refuses clang gpucc --gpucc-cuda-compiler=clang -c k.cu
equal "$(files .)" "a.hip err k.cu m.cc"
