#!/usr/bin/env bash
# doctor builds a probe for each back end that it finds. One that is missing is a problem only if
# something asks for it.
# shellcheck source=tests/e2e/lib/setup.sh
source "$(dirname "$0")/../lib/setup.sh"

needs_program hipcc
if command -v icpx >/dev/null || [[ -d /opt/intel/oneapi ]]; then skip "DPC++ is installed"; fi

doctor
has report "^cuda/toolkit ok CUDA $cuda_version /"
has report '^cuda/probe ok compiles and links$'
has report '^hip/toolkit ok HIP [0-9]+\.[0-9]+'
has report '^hip/probe ok compiles and links$'
has report '^sycl/compiler absent'
no_temporaries

exits 1 doctor sycl
has report '^sycl/compiler problem cannot find a SYCL compiler'
COMPUTECPP_TOOLKIT_PATH=/opt/computecpp exits 1 doctor --cuda-path=nowhere --gpucc-archs=gfx9999
has report "^cuda/toolkit problem no CUDA toolkit in 'nowhere'"
has report '^hip/targets problem .*cannot compile for gfx9999'
has report '^sycl/compiler problem .*discontinued'

mkdir -p headers/CL
echo '#error "no Boost here"' >headers/CL/sycl.hpp
TRISYCL_INCLUDE_DIR=headers exits 1 doctor sycl
has report '^sycl/headers ok triSYCL .*TRISYCL_INCLUDE_DIR'
has report '^sycl/probe problem .*no Boost here'
