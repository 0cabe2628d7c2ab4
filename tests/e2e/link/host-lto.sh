#!/usr/bin/env bash
# With -flto, each object's GPU code survives the merging of host code, relocatable or not.
# shellcheck source=tests/e2e/lib/driver.sh
source "$(dirname "$0")/../lib/driver.sh"

echo '__global__ void other() {}' >other.cu
cu -O2 -flto -fPIC -c k.cu other.cu
readelf -SW k.o >sections
has sections '\.gnu\.lto_'
quietly gpucc -O2 -flto m.cc k.o other.o -o app
./app
equal "$(kernels app | xargs)" "k(int*) other()"
quietly gpucc -flto -shared -Wl,-z,defs k.o other.o -o lib.so
equal "$(kernels lib.so | xargs)" "k(int*) other()"

write_rdc_sources
cu -O2 -flto -fgpu-rdc -c use.cu def.cu
gcc-ar rc libdef.a def.o
quietly gpucc -O2 -flto use.o libdef.a -o app
./app
has_kernel app use
quietly gpucc -O2 -flto use.o def.o k.o -o app
./app
has_kernel app use
has_kernel app k
