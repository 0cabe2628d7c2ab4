#!/usr/bin/env bash
# The quicker workloads have nvcc's machine code, kernel by kernel. The slow suite has all.
# shellcheck source=tests/e2e/lib/test.sh
source "$(dirname "$0")/../lib/test.sh"
# shellcheck source=tests/e2e/lib/sass.sh
source "$repo_dir/tests/e2e/lib/sass.sh"

find_toolkits
for nvcc in "${toolkits[@]}"; do
  same_sass "$nvcc" "80 86 89 90" "$repo_dir/benchmarks/workloads/kernels.cu" -std=c++17 -O2
done
same_sass "${toolkits[0]}" "80 86" "$repo_dir/benchmarks/workloads/groups_fp16.cu" -std=c++17 -O2
