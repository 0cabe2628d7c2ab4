#!/usr/bin/env bash
# The quickest workload has nvcc's machine code with both toolkits. The slow suite compares all.
# shellcheck source=tests/e2e/lib/test.sh
source "$(dirname "$0")/../lib/test.sh"
# shellcheck source=tests/e2e/lib/sass.sh
source "$repo_dir/tests/e2e/lib/sass.sh"

find_toolkits
for nvcc in "${toolkits[@]}"; do
  same_sass "$nvcc" "80 86 89 90" "$repo_dir/benchmarks/workloads/kernels.cu" -std=c++17 -O2
done
