#!/usr/bin/env bash
# Objects from nvcc and from gpucc mix, under either's link.
# shellcheck source=tests/e2e/lib/driver.sh
source "$(dirname "$0")/../lib/driver.sh"

write_rdc_sources
real_nvcc -arch=sm_80 -dc def.cu
cu -fgpu-rdc -c use.cu
ar rc libdef.a def.o
quietly gpucc use.o libdef.a -o app
./app
has_kernel app use
quietly real_nvcc -arch=sm_80 use.o def.o -o by-nvcc
./by-nvcc
has_kernel by-nvcc use
