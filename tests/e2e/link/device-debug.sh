#!/usr/bin/env bash
# Objects compiled with -G keep their debug information through a device link that does not repeat
# -G.
# shellcheck source=tests/e2e/lib/driver.sh
source "$(dirname "$0")/../lib/driver.sh"

write_rdc_sources
cu -G -fgpu-rdc -c use.cu def.cu
quietly gpucc use.o def.o -o app
./app
has_kernel app use
cuobjdump -elf app >device
has device '\.debug_info'
