#!/usr/bin/env bash
# The device link covers just the members that the host linker takes: unused and duplicate ones
# stay out.
# shellcheck source=tests/e2e/lib/driver.sh
source "$(dirname "$0")/../lib/driver.sh"

write_rdc_sources
echo '__device__ int missing(); __global__ void unused(int* p) { *p = missing(); }' >unused.cu
echo '__device__ int twice(int n) { return n + n; } __global__ void rival() {}' >rival.cu
cu -fgpu-rdc -c use.cu def.cu unused.cu rival.cu
ar rc libdef.a unused.o def.o
ar rc librival.a rival.o
cp libdef.a libcopy.a

links() {
  quietly gpucc "$@" -o app
  ./app
  equal "$*: $(kernels app | xargs)" "$*: twice(int) use(int*)"
}
links use.o libdef.a librival.a libcopy.a
links use.o def.o libdef.a librival.a
if command -v ld.lld >/dev/null; then
  links -fuse-ld=lld use.o -Wl,--start-lib unused.o def.o rival.o -Wl,--end-lib
fi

# Members of one name, as ar q makes them from two folders.
mkdir a b
cp use.o a/x.o
cp def.o b/x.o
ar qc libsame.a a/x.o b/x.o
links libsame.a

quietly gpucc m.cc libdef.a -o host
readelf -SW host >sections
lacks sections fatbin
