#!/usr/bin/env bash
# Without a jobserver, all gpucc processes together keep to one compiler for each core.
# shellcheck source=tests/e2e/lib/test.sh
source "$(dirname "$0")/../lib/test.sh"
# shellcheck source=tests/e2e/lib/cache.sh
source "$repo_dir/tests/e2e/lib/cache.sh"

{
  echo "rule cu"
  echo "  command = $GPUCC --cuda-gpu-arch=sm_75,sm_80,sm_90 -c \$in -o \$out"
  for n in {1..6}; do echo "build k$n.o: cu k.cu"; done
} >build.ninja
cpus=$(python3 -c 'import os; print(*sorted(os.sched_getaffinity(0))[:2], sep=",")')
export GPUCC_CACHE=0
GPUCC_TRACE=all/ taskset -c "$cpus" ninja -j6
equal "$(most_at_once all)" "$(taskset -c "$cpus" nproc)"

# The jobs setting bounds one process, and under Bazel its default is 1.
GPUCC_TRACE=one/ gpucc --gpucc-jobs=1 --cuda-gpu-arch=sm_80,sm_90 -c k.cu
equal "$(most_at_once one)" 1
env PWD=/proc/self/cwd GPUCC_TRACE=bazel/ "$GPUCC" --cuda-gpu-arch=sm_80,sm_90 -c k.cu
equal "$(most_at_once bazel)" 1
