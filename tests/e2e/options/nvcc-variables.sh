#!/usr/bin/env bash
# NVCC_PREPEND_FLAGS and NVCC_APPEND_FLAGS apply to CUDA sources, once, and to nothing else.
# shellcheck source=tests/e2e/lib/driver.sh
source "$(dirname "$0")/../lib/driver.sh"

export NVCC_PREPEND_FLAGS='-DFIRST=1 -arch=sm_80' NVCC_APPEND_FLAGS='-DLAST=2 -Xptxas -v'
echo 'FIRST LAST' | tee a.cu >a.cc
gpucc -E -P --cuda-host-only a.cu >out
has out '^1 2$'
plan -c k.cu
equal "$(images plan)" "elf:80 ptx:80"
equal "$(grep '/ptxas ' plan | grep -ow -- -v)" -v

like_gcc -E -P a.cc
plan -c k.cu m.cc
lacks plan '^# m.cc: cudafe'
