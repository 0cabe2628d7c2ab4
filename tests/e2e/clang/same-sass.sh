#!/usr/bin/env bash
# The machine code is what clang alone makes.
# shellcheck source=tests/e2e/lib/test.sh
source "$(dirname "$0")/../lib/test.sh"
# shellcheck source=tests/e2e/lib/sass.sh
source "$repo_dir/tests/e2e/lib/sass.sh"
# shellcheck source=tests/e2e/lib/clang.sh
source "$repo_dir/tests/e2e/lib/clang.sh"

same_sass_as_clang "80 90" "$repo_dir/benchmarks/workloads/kernels.cu" -O2 -std=c++17
