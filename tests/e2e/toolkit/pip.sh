#!/usr/bin/env bash
# A toolkit from pip's wheels: deep in an environment, with lib for lib64 and no libcudart.so.
# shellcheck source=tests/e2e/lib/toolkit.sh
source "$(dirname "$0")/../lib/toolkit.sh"

root=$test_dir/venv/lib/python3.12/site-packages/nvidia/cu13
lay_out "$root/bin" "$root/nvvm" "$root/include" "$root/lib"
write_profile "$root/bin" "$root/nvvm" "$root/include" "$root/lib64"
builds_with "$root" --cuda-path="$test_dir/venv"
equal "$(toolkit_bin --cuda-path="$root")" "$root/bin"

quietly gpucc --cuda-path="$root" main.o -lcudart -o app
./app

# nvcc itself could not link here, since its profile names lib64.
gpucc-nvcc --gpucc-cuda-path="$root" -arch=sm_80 -rdc=true k.cu m.cc -Xlinker --trace -o app >inputs
has inputs "$root/lib/libcudart_static.a"
has_kernel app k
