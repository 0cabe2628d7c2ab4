#!/usr/bin/env bash
# Each workload, built for several targets with and without pruning, gives the right result on the GPU.
# shellcheck source=tests/e2e/lib/test.sh
source "$(dirname "$0")/../lib/test.sh"

needs_gpu
needs_installed cutlass
for source in "$repo_dir"/benchmarks/workloads/*.cu; do
  for prune in 0 1; do
    gpucc --gpucc-prune=$prune --cuda-gpu-arch=sm_80,sm_86,native -std=c++17 -O2 \
      -I"$dev_dir/cutlass/include" "$source" -o app
    ./app
  done
done
