#!/usr/bin/env bash
# -r, -nostdlib and -nodefaultlibs get no runtime and no device link.
# shellcheck source=tests/e2e/lib/driver.sh
source "$(dirname "$0")/../lib/driver.sh"

# From a merged object, nvlink keeps only the kernels that host code refers to.
write_rdc_sources
echo 'void run_use() { use<<<1, 1>>>(nullptr); }' >>use.cu
echo '__global__ void second() {} void run_second() { second<<<1, 1>>>(); }' >>def.cu
cu -fgpu-rdc -fPIC -c use.cu def.cu
for option in -r "-nostdlib -shared" "-nodefaultlibs -shared"; do
  read -ra words <<<"$option"
  gcc "${words[@]}" use.o def.o -o by-gcc
  gpucc "${words[@]}" use.o def.o -o by-gpucc
  cmp by-gcc by-gpucc
done

# The final link finds both modules in the merged object.
gpucc -r use.o def.o -o merged.o
quietly gpucc merged.o -o app
./app
has_kernel app use
has_kernel app second
