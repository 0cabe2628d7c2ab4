#!/usr/bin/env bash
# Every workload has nvcc's machine code, kernel by kernel, for four targets and both toolkits.
# shellcheck source=tests/e2e/lib/test.sh
source "$(dirname "$0")/../lib/test.sh"
# shellcheck source=tests/e2e/lib/sass.sh
source "$repo_dir/tests/e2e/lib/sass.sh"

needs_slow
needs_installed cutlass
find_toolkits
for nvcc in "${toolkits[@]}"; do
  for source in "$repo_dir"/benchmarks/workloads/*.cu; do
    same_sass "$nvcc" "80 86 89 90" "$source" -std=c++17 -O2 -I"$dev_dir/cutlass/include"
  done
done
