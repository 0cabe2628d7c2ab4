#!/usr/bin/env bash
# -r, -nostdlib and -nodefaultlibs get no runtime and no device link.
# shellcheck source=tests/e2e/lib/driver.sh
source "$(dirname "$0")/../lib/driver.sh"

write_rdc_sources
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
