#!/usr/bin/env bash
# clang serves as the host compiler, for compiles, side files and device links.
# shellcheck source=tests/e2e/lib/driver.sh
source "$(dirname "$0")/../lib/driver.sh"

needs_program clang
real_nvcc -ccbin clang -E k.cu >/dev/null 2>&1 || skip "this toolkit rejects this clang"
export GPUCC_HOST_COMPILER=clang
equal "$(gpucc --version | sed -n 1p)" "$(clang --version | sed -n 1p)"
like clang gpucc -Wall -Werror -c m.cc
like clang++ gpu++ -Wall -Werror m.cc -o app

write_rdc_sources
quietly cu -Wall -Wpedantic -Werror -O2 -g -MMD -fgpu-rdc -c use.cu
has use.d '^use.o: use.cu'
readelf -p .comment use.o >comment
has comment clang
lacks use.o "$TMPDIR"
quietly cu -g -gsplit-dwarf -fgpu-rdc -c def.cu
test -s def.dwo
ar rc libdef.a def.o
quietly gpucc -Werror use.o libdef.a -o app
./app
has_kernel app use

quietly cu -Werror -Iinclude -O2 k.cu m.cc -o app
has_kernel app k
gpucc -### -stdlib=libc++ m.cc 2>plan
has plan '"-lc\+\+"'
lacks plan 'lstdc\+\+'
