#!/usr/bin/env bash
# CUDA 12.0 from conda-forge and NVIDIA's newest wheels link programs, and give nvcc's machine code.
# shellcheck source=tests/e2e/lib/toolkit.sh
source "$(dirname "$0")/../lib/toolkit.sh"
# shellcheck source=tests/e2e/lib/sass.sh
source "$repo_dir/tests/e2e/lib/sass.sh"

needs_slow
needs_installed cuda-12.0
needs_installed cuda-wheels
for folder in cuda-12.0 cuda-wheels; do
  root=$(realpath "$dev_dir/$folder")
  bin=$(toolkit_bin --cuda-path="$root")
  PATH=$bin:$PATH # The newest code needs the newest cuobjdump.
  builds_with "$root" --cuda-path="$root"
  same_sass "$bin/nvcc" "80 86" "$repo_dir/benchmarks/workloads/kernels.cu" -std=c++17 -O2
done
