#!/usr/bin/env bash
# Compiles and links work with no PATH and no HOME, as in Bazel's actions.
# shellcheck source=tests/e2e/lib/driver.sh
source "$(dirname "$0")/../lib/driver.sh"

# With no PATH, the toolkit is found only in the usual places.
toolkit=()
[[ -x /usr/local/cuda/bin/nvcc ]] || toolkit=("--cuda-path=$(toolkit_bin)")
bare() { env -i "$GPUCC" --gpucc-cache=0 "${toolkit[@]}" "$@"; }

write_rdc_sources
quietly bare -c m.cc
quietly bare m.o -o host
./host
quietly bare --cuda-gpu-arch=sm_80 -fgpu-rdc use.cu def.cu -o app
./app
has_kernel app use
