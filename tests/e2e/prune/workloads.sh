#!/usr/bin/env bash
# Verify mode finds no difference in any workload, on both toolkits.
# shellcheck source=tests/e2e/lib/test.sh
source "$(dirname "$0")/../lib/test.sh"
# shellcheck source=tests/e2e/lib/prune.sh
source "$repo_dir/tests/e2e/lib/prune.sh"
# shellcheck source=tests/e2e/lib/sass.sh
source "$repo_dir/tests/e2e/lib/sass.sh"

needs_slow
needs_installed cutlass
find_toolkits
for nvcc in "${toolkits[@]}"; do
  for source in "$repo_dir"/benchmarks/workloads/*.cu; do
    verified --gpucc-cuda-compiler="$nvcc" --cuda-gpu-arch=sm_80,sm_86,sm_90 -std=c++17 -O2 \
      -I"$dev_dir/cutlass/include" -c "$source" -o a.o
  done
done
