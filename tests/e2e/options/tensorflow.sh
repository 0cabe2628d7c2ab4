#!/usr/bin/env bash
# A line as TensorFlow's Bazel toolchain writes it: empty words, two words in one, and its own
# spellings.
# shellcheck source=tests/e2e/lib/driver.sh
source "$(dirname "$0")/../lib/driver.sh"

mkdir sys
echo 'constexpr int from_header() { return 3; }' >sys/h.h
cat >op.cc <<'END'
#include <h.h>
static_assert(__cplusplus == 202002L);
__global__ void op(float* p, int n) { p[n] = p[0] * p[from_header()]; }
END
line=(-x cuda '' --cuda-gpu-arch=sm_80 --cuda-include-ptx=sm_80 '-isystem sys' -std=c++20
  -nvcc_options=relaxed-constexpr -nvcc_options ftz=true '-Xcuda-ptxas -v'
  -Xcuda-fatbinary=--compress-all --cuda-feature=+ptx80 "--cuda-path=$(toolkit_bin)/..")
gpucc "${line[@]}" --cuda_log -c op.cc -o op.o >out 2>err
equal "$(cat out)" ""
has err 'ptxas info.*registers'
has err '/fatbinary .*compress-all'
cuobjdump -ptx op.o >ptx
has ptx 'mul\.ftz\.f32'

# The same options reach host compiles and links, where gcc would reject them.
quietly gpucc "${line[@]:2}" -c m.cc
quietly gpucc "${line[@]:2}" -link_stage m.o op.o -o app
has_kernel app op

plan '-x cuda' -nvcc_options=maxrregcount=40 -c op.cc
has plan '/ptxas .*maxrregcount.40'
