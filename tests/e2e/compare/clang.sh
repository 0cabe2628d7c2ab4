#!/usr/bin/env bash
# A build that compiles CUDA with clang is compared with gpucc driving that clang.
# shellcheck source=tests/e2e/lib/compare.sh
source "$(dirname "$0")/../lib/compare.sh"
# shellcheck source=tests/e2e/lib/clang.sh
source "$repo_dir/tests/e2e/lib/clang.sh"
unset GPUCC_CUDA_COMPILER

echo 'static __global__ void local(int* p) { *p = 2; } void run() { local<<<1, 1>>>(0); }' >>k.cu
for mode in -fno-gpu-rdc -fgpu-rdc; do
  entry ../k.cu "$clang" --cuda-path="$cuda_root" -Wno-unknown-cuda-version \
    --cuda-gpu-arch=sm_80 --no-offload-new-driver --no-cuda-include-ptx=all \
    "$mode" -O2 -MJ k.json -x cuda -c ../k.cu -o k.o
done
compare 0
has "$report" '^compared: +2 files'
equal "$(files build)" compile_commands.json
