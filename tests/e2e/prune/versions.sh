#!/usr/bin/env bash
# A source that includes an unverified version of a library is compiled whole, and gpucc says why.
# shellcheck source=tests/e2e/lib/test.sh
source "$(dirname "$0")/../lib/test.sh"
# shellcheck source=tests/e2e/lib/prune.sh
source "$repo_dir/tests/e2e/lib/prune.sh"

mkdir -p lib/cutlass/detail
echo 'inline void never_called() {}' >lib/cutlass/detail/helper_macros.hpp
echo '#include <cutlass/detail/helper_macros.hpp>' | cat - k.cu >a.cu

# usage: with_cutlass MAJOR MINOR
with_cutlass() {
  printf '#define CUTLASS_MAJOR %s\n#define CUTLASS_MINOR %s\n' "$@" >lib/cutlass/version.h
  cu -Ilib --gpucc-prune=1 --gpucc-explain=1 --keep -c a.cu 2>why
  equal "$(kernels a.o)" 'k(int*)'
}

with_cutlass 4 3
lacks why 'not pruned'
lacks a.compute_80.pruned.ii never_called

with_cutlass 99 1
has why 'not pruned: pruning is not verified with CUTLASS 99\.1, only with 4\.3'
cmp a.compute_80.pruned.ii a.compute_80.ii

# Verify mode is how a version gets on the list, so it still prunes.
verified --cuda-gpu-arch=sm_80 -Ilib -cubin a.cu
has why 'ran prune '

cu --gpucc-prune=1 --gpucc-explain=1 -fno-operator-names -### -c k.cu 2>why
has why 'not pruned: -fno-operator-names'
