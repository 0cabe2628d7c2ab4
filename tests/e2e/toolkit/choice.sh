#!/usr/bin/env bash
# Each way of naming a toolkit works, and the stronger wins.
# shellcheck source=tests/e2e/lib/toolkit.sh
source "$(dirname "$0")/../lib/toolkit.sh"

for name in a b; do
  root=$test_dir/$name
  install_toolkit "$root/bin" "$root/nvvm" "$root/include" "$root/lib64"
done
a=$test_dir/a b=$test_dir/b
export PATH=$a/bin:$PATH
equal "$(toolkit_bin)" "$a/bin"
export CUDA_HOME=$b
equal "$(toolkit_bin)" "$b/bin"
export CUDA_PATH=$a
equal "$(toolkit_bin)" "$a/bin"
echo 'cuda-path = ../b' >gpucc.conf
export GPUCC_CONFIG=gpucc.conf
equal "$(toolkit_bin)" "$b/bin"
export GPUCC_CUDA_PATH=$a
equal "$(toolkit_bin)" "$a/bin"
equal "$(toolkit_bin --cuda-path ../b/)" "$b/bin"
equal "$(toolkit_bin --gpucc-cuda-compiler=../b/bin/nvcc)" "$b/bin"
