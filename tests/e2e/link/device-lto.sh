#!/usr/bin/env bash
# -dlto inlines across objects, whether or not the link line repeats it.
# shellcheck source=tests/e2e/lib/driver.sh
source "$(dirname "$0")/../lib/driver.sh"

write_rdc_sources
cu -dlto -dc use.cu def.cu
ar rc libdef.a def.o
inlined() {
  quietly gpucc "$@" -o app
  ./app
  equal "$(kernels app) $(sass_targets app)" "use(int*) sm_80"
}
inlined -dlto use.o def.o
inlined use.o libdef.a
inlined -arch=sm_80 -dlto -rdc=true use.cu def.o

# An object without LTO code joins in as machine code.
cu -dc def.cu -o plain.o
gpucc -dlto use.o plain.o -o app
has_kernel app use
