#!/usr/bin/env bash
# gpucc-nvcc and the launcher form answer CMake's and Meson's questions as nvcc does.
# shellcheck source=tests/e2e/lib/driver.sh
source "$(dirname "$0")/../lib/driver.sh"

nvcc=$(toolkit_bin)/nvcc
launched() { gpucc "$nvcc" "$@"; }
relaunched() { gpucc "$bin_dir/gpucc-nvcc" "$@"; }
for driver in gpucc-nvcc launched; do
  like "$nvcc" $driver --version
  like "$nvcc" $driver --list-gpu-arch
  like "$nvcc" $driver --help
  like "$nvcc" $driver
  like "$nvcc" $driver -v __bogus_input
  like "$nvcc" $driver --no-such-option -c k.cu
  like "$nvcc" $driver -Wall -c k.cu
done
like "$nvcc" relaunched --version

mkdir tmp
cat m.cc >>k.cu
gpucc-nvcc --keep --keep-dir tmp -v k.cu -o app >out 2>&1
for line in TOP= LIBRARIES= INCLUDES= '.*cicc' '.*-lcudart_static'; do has out "^#\\$ $line"; done
test -s tmp/k.ptx
