#!/usr/bin/env bash
# clang's compiles and steps, and pruned compiles, are shared too.
# shellcheck source=tests/e2e/lib/test.sh
source "$(dirname "$0")/../lib/test.sh"
# shellcheck source=tests/e2e/lib/remote.sh
source "$repo_dir/tests/e2e/lib/remote.sh"

needs_slow
# shellcheck source=tests/e2e/lib/clang.sh
source "$repo_dir/tests/e2e/lib/clang.sh"
unset GPUCC_CUDA_COMPILER
start_nginx
export GPUCC_REMOTE_CACHE=http://$address
cp k.cu a.cu
cp "$GPUCC" "$test_dir/gpucc"

for setting in cuda-compiler=clang prune=1; do
  compile --gpucc-$setting
  mv a.o first.o
  new_machine
  GPUCC=$test_dir/gpucc compile --gpucc-$setting
  was_hit
  cmp a.o first.o
  GPUCC_ARCHS=sm_80,sm_90 compile --gpucc-$setting
  has why 'reused ptxas sm_80'
  [[ $setting == prune=1 ]] || has why 'reused clang sm_80'
  equal "$(sass_targets a.o)" "sm_80 sm_90"
done
