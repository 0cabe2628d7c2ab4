#!/usr/bin/env bash
# As nvcc, gpucc leaves targets to nvcc's options: the link is nvcc's, and would drop the kernels of an
# object that a setting gave another target.
# shellcheck source=tests/e2e/lib/test.sh
source "$(dirname "$0")/../lib/test.sh"

export GPUCC_ARCHS=sm_90
"${GPUCC%/*}/gpucc-nvcc" -dc k.cu
"${GPUCC%/*}/gpucc-nvcc" k.o m.cc -o app
equal "$(kernels app)" "k(int*)"
refuses 'does not apply' "${GPUCC%/*}/gpucc-nvcc" --gpucc-archs=sm_90 -c k.cu

# Nor does the choice of clang apply. Under gpucc's own name it does, and Kokkos must not take that
# gpucc for nvcc.
export GPUCC_CUDA_COMPILER=clang
"${GPUCC%/*}/gpucc-nvcc" --gpucc-explain=1 --ptx k.cu 2>err
has err ' cicc '
gpucc --version >version
lacks version nvcc
