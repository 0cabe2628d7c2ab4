#!/usr/bin/env bash
# The device link finds relocatable code in archives of every kind, with every linker.
# shellcheck source=tests/e2e/lib/driver.sh
source "$(dirname "$0")/../lib/driver.sh"

write_rdc_sources
cu -fgpu-rdc -fPIC -c use.cu def.cu
ar rc libdef.a def.o
ar rcT libthin.a def.o
ar rc liball.a def.o use.o

links() {
  quietly gpucc "$@" -o app
  ./app
  has_kernel app use
}
links use.o def.o
links use.o libdef.a
links use.o libthin.a
links use.o -L. -ldef -ldef -Wl,--gc-sections -s
links -L. -lall
links use.o -Wl,--whole-archive libdef.a -Wl,--no-whole-archive
if command -v ld.gold >/dev/null; then links -fuse-ld=gold use.o libdef.a; fi
if command -v ld.lld >/dev/null; then links -fuse-ld=lld use.o libdef.a; fi

quietly gpucc -shared -Wl,-z,defs use.o libdef.a -o libuse.so
has_kernel libuse.so use

exits 1 gpucc use.o -o broken 2>err
has err "Undefined reference to '_Z5twicei' in 'use.o'"
test ! -e broken
no_temporaries

plan use.o def.o -o app
has plan 'device.link|nvlink'
