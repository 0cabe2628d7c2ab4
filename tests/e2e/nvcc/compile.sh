#!/usr/bin/env bash
# gpucc-nvcc takes the lines that CMake writes for nvcc, runs the steps itself, and gives nvcc's
# code.
# shellcheck source=tests/e2e/lib/driver.sh
source "$(dirname "$0")/../lib/driver.sh"

mkdir one two out
echo '#define ONE 1' >one/one.h
echo '#define TWO 2' >two/two.h
cat >a.cpp <<'END'
#include <one.h>
#include <two.h>
static_assert(A == ONE && B == TWO && sizeof TEXT == 4);
__global__ void k(float* p) { *p = 1 / *p; }
int global;
int get() { return global; }
END
echo '-Ione -isystem=two' >includes.rsp
line=(-forward-unknown-to-host-compiler "-DA=1,B=2" '-DTEXT="a b"' --options-file includes.rsp -O3
  "--generate-code=arch=compute_80,code=[compute_80,sm_80]" -Xcompiler=-fPIC -Wall --use_fast_math
  -std=c++17 -MD -MT out/a.o -MF out/a.d -x cu -c a.cpp -o out/a.o)
summary() {
  cuobjdump -sass out/a.o | grep -E 'Function|/\*'
  cuobjdump -ptx out/a.o | sed -n '/^\.version/,/^}/p'
  objdump --disassemble=_Z3getv --no-addresses --no-show-raw-insn out/a.o |
    grep $'^\t' | cut -d'#' -f1
}

real_nvcc "${line[@]}"
summary >expected
has expected 'Function : _Z1kPf'
rm out/*

gpucc-nvcc --gpucc-explain=1 "${line[@]}" 2>err
has err 'ran cicc'
summary | diff expected -
has out/a.d one/one.h

rm out/*
GPUCC_CACHE=0 GPUCC_EXPLAIN=1 gpucc "$(toolkit_bin)/nvcc" "${line[@]}" 2>err
has err 'ran cicc'
summary | diff expected -
