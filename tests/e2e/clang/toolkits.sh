#!/usr/bin/env bash
# clang is shown conda's layout, and one that is too old for the toolkit is named as the cause.
# shellcheck source=tests/e2e/lib/test.sh
source "$(dirname "$0")/../lib/test.sh"
# shellcheck source=tests/e2e/lib/clang.sh
source "$repo_dir/tests/e2e/lib/clang.sh"

needs_installed cuda-12.9
printf '#include <cuda_runtime.h>\nstatic_assert(CUDART_VERSION == 12090, "");\n' | cat - k.cu >a.cu
cu --cuda-path="$dev_dir/cuda-12.9" -v -c a.cu 2>commands
has commands 'cuda-12.9/[^ ]*ptxas'
equal "$(sass_targets a.o)" sm_80

old=$(compgen -c clang++- | grep -E '^clang\+\+-1[5-9]$' | sort -uV | head -n 1) || skip "there is no old clang"
[[ -d $cuda_root/include/cccl ]] || skip "the toolkit is older than CUDA 13"
refuses 'too old' cu --gpucc-cuda-compiler="$old" -c k.cu
