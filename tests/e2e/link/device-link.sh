#!/usr/bin/env bash
# -dlink gives an object that any linker can use, and objects that have one get no second.
# shellcheck source=tests/e2e/lib/driver.sh
source "$(dirname "$0")/../lib/driver.sh"

write_rdc_sources
cu -dc use.cu def.cu k.cu
quietly gpucc -dlink use.o def.o
has_kernel a_dlink.o use

steps() {
  gpucc --gpucc-explain=1 "$@" -o app 2>err
  ./app
  has_kernel app use
  count err 'ran nvlink'
}
equal "$(steps use.o def.o a_dlink.o)" 0
ar rc liblinked.a use.o def.o a_dlink.o
equal "$(steps liblinked.a)" 0
real_nvcc -arch=sm_80 -dlink use.o def.o -o nvcc_dlink.o
equal "$(steps use.o def.o nvcc_dlink.o)" 0

equal "$(steps k.o liblinked.a)" 1
has_kernel app k

# Builds run this step whether or not any object needs it.
gcc -c m.cc
quietly gpucc -dlink m.o -o empty_dlink.o
quietly gpucc m.o empty_dlink.o -o app
./app
