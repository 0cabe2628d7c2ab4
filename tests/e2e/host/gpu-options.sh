#!/usr/bin/env bash
# Options for GPU code are harmless on a host compile, even with no toolkit.
# shellcheck source=tests/e2e/lib/driver.sh
source "$(dirname "$0")/../lib/driver.sh"

gcc -c m.cc -o gcc.o
options=(--cuda-gpu-arch=sm_80 --cuda-include-ptx=all -fgpu-rdc -Xptxas -v -lineinfo -G
  --expt-relaxed-constexpr -nvcc_options ftz=true --cudart=shared --gpucc-jobs=1)
quietly gpucc "${options[@]}" -c m.cc
cmp gcc.o m.o
quietly gpucc "${options[@]}" --cuda-path=missing m.cc -o app
./app

echo 'int n = N;' >a.c
gpucc -Xcompiler -DN=1,-P -E a.c >out
equal "$(cat out)" 'int n = 1;'
