#!/usr/bin/env bash
# The files that linker scripts name are found where each linker finds them.
# shellcheck source=tests/e2e/lib/driver.sh
source "$(dirname "$0")/../lib/driver.sh"

cu -fgpu-rdc -c k.cu
gcc -c m.cc
mkdir lib 'my dir' scripts
ar rc lib/libk.a k.o
mv k.o 'my dir'
links() {
  rm -f app
  quietly gpucc m.o -u _Z1kPi "$@" -o app
  has_kernel app k
}
script() { echo "$2" >"scripts/$1.ld"; }
script search 'GROUP ( /* INPUT(none.o) */ AS_NEEDED ( libk.a ) )'
script quoted 'INPUT("my dir/k.o")'
script folder 'SEARCH_DIR("lib")'
script include 'INCLUDE search.ld'
script insert 'SEARCH_DIR(lib) SECTIONS { .mine : { *(.mine) } } INSERT AFTER .text;'
links scripts/search.ld -Llib
links scripts/quoted.ld
links scripts/folder.ld -lk
links scripts/include.ld -Lscripts -Llib
links -lk -T insert.ld -Lscripts

# Both of these exist, and only the one that the linker takes may be device-linked.
echo '__global__ void other() {}' >other.cu
cu -fgpu-rdc -c other.cu -o k.o
cp 'my dir/k.o' scripts
script beside 'INPUT(k.o)'
links scripts/beside.ld
rm scripts/k.o
if command -v ld.gold >/dev/null; then links scripts/beside.ld -L'my dir' -fuse-ld=gold; fi

script self 'INCLUDE scripts/self.ld'
no gpucc m.o scripts/self.ld
