#!/usr/bin/env bash
# Targets whose texts differ only in unused header code share one cicc run, and an edit to such code
# reuses every compiler's result.
# shellcheck source=tests/e2e/lib/test.sh
source "$(dirname "$0")/../lib/test.sh"
# shellcheck source=tests/e2e/lib/prune.sh
source "$repo_dir/tests/e2e/lib/prune.sh"
# shellcheck source=tests/e2e/lib/sass.sh
source "$repo_dir/tests/e2e/lib/sass.sh"

cat >"$vetted_dir/arch.h" <<'EOF'
#ifdef __CUDA_ARCH__
__device__ inline int arch() { return __CUDA_ARCH__; }
#else
__device__ inline int arch() { return 0; }
#endif
EOF
echo '#include <arch.h>' | cat - k.cu >unused.cu
printf '#include <arch.h>\n__global__ void k(int* p) { *p = arch(); }\n' >used.cu
include=(-isystem "$PWD/$vetted_dir")

GPUCC_PRUNE=1 same_sass "$(command -v nvcc)" "80 86" unused.cu "${include[@]}"
has explanation 'ran share cicc compute_86'
cu --cuda-gpu-arch=sm_86 --gpucc-prune=1 --gpucc-explain=1 "${include[@]}" -c used.cu 2>why
has why 'ran cicc compute_86'

cu --gpucc-prune=1 "${include[@]}" -c unused.cu
echo 'inline void added() {}' >>"$vetted_dir/arch.h"
cu --gpucc-prune=1 --gpucc-explain=1 "${include[@]}" -c unused.cu 2>why
for step in 'cicc compute_80' 'cudafe\+\+' 'host compile'; do has why "reused $step"; done
