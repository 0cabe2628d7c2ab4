#!/usr/bin/env bash
# Every workload has the machine code that clang alone gives it, for four targets.
# shellcheck source=tests/e2e/lib/test.sh
source "$(dirname "$0")/../lib/test.sh"
# shellcheck source=tests/e2e/lib/sass.sh
source "$repo_dir/tests/e2e/lib/sass.sh"
# shellcheck source=tests/e2e/lib/clang.sh
source "$repo_dir/tests/e2e/lib/clang.sh"

needs_slow
needs_installed cutlass
for source in "$repo_dir"/benchmarks/workloads/*.cu; do
  same_sass_as_clang "80 86 89 90" "$source" -O2 -std=c++17 -I"$dev_dir/cutlass/include"
done
