#!/usr/bin/env bash
# A conda environment works without being activated, and its CUDA 12 has targets that CUDA 13
# lacks.
# shellcheck source=tests/e2e/lib/toolkit.sh
source "$(dirname "$0")/../lib/toolkit.sh"

needs_installed cuda-12.9
root=$(realpath "$dev_dir/cuda-12.9")
builds_with "$root" --cuda-path="$root"
# Host sources get its headers even where the system folders hold those of another toolkit.
has main.d "$root/.*cuda_runtime.h"

export CUDA_PATH=$root
gpucc --version >out
has out 'V12\.9\.'
gpucc --cuda-gpu-arch=sm_52 -c k.cu 2>err
equal "$(count err 'nvcc warning')" 1
cuobjdump -lelf k.o >images
has images sm_52

for set in all all-major; do
  "$root/bin/nvcc" --dryrun -arch=$set -c k.cu 2>listing
  equal "$(planned_images --cuda-gpu-arch=$set)" "$(images listing)"
done
