# shellcheck shell=bash
# For tests of HIP. Source it after test.sh. It writes k.hip, a kernel and its launch.
command -v hipcc >/dev/null || skip "run tools/install hip"

cat >k.hip <<'HIP'
#include <hip/hip_runtime.h>
__global__ void wave(float* p) { p[threadIdx.x] = sinf(p[0]) / p[1]; }
void launch(float* p) { wave<<<1, 64>>>(p); }
HIP

# usage: code_objects PROGRAM FOLDER
# Writes each GPU code object that AMD's tool finds in the program to FOLDER/TARGET.
code_objects() {
  local triple place offset
  mkdir "$2"
  while read -r _ triple place; do
    [[ $triple == hip* ]] || continue
    offset=${place##*offset=}
    dd if="$1" of="$2/${triple##*--}" iflag=skip_bytes,count_bytes status=none \
      skip="${offset%&*}" count="${place##*size=}"
  done < <(roc-obj-ls "$1")
}

# The targets and kernels of a program, as in "gfx906: one two".
hip_kernels() {
  local folder file
  folder=$(mktemp -u -p .)
  code_objects "$1" "$folder"
  for file in "$folder"/*; do
    echo "${file##*/}:"
    readelf -W --dyn-syms "$file" | sed -nE 's/.* (.*)\.kd$/\1/p' | c++filt -p | sort
  done | xargs
}
