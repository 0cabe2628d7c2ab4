#!/usr/bin/env bash
# nvcc may use gpucc as its host compiler, as a project that uses an installed Kokkos does.
# shellcheck source=tests/e2e/lib/driver.sh
source "$(dirname "$0")/../lib/driver.sh"

write_rdc_sources
quietly real_nvcc -ccbin "$GPUCC" -arch=sm_80 -rdc=true use.cu def.cu -o app
./app
has_kernel app use

quietly gpucc-nvcc -ccbin "$bin_dir/gpu++" -arch=sm_80 -c k.cu
NVCC_CCBIN=$GPUCC quietly cu -c k.cu -o other.o
has_kernel k.o k
has_kernel other.o k
no_temporaries
