#!/usr/bin/env bash
# A compile whose steps together exceed a memory cap finishes under that cap.
# shellcheck source=tests/e2e/lib/test.sh
source "$(dirname "$0")/../lib/test.sh"

# The group is made below this process's own, so every outer limit still applies.
own=$(sed -n 's/^[0-9]*:memory://p' /proc/self/cgroup)
if [[ -n $own ]]; then
  group=/sys/fs/cgroup/memory$own/gpucc-test-$$ limit=memory.limit_in_bytes
else
  group=/sys/fs/cgroup$(sed -n 's/^0:://p' /proc/self/cgroup)/gpucc-test-$$ limit=memory.max
fi
mkdir "$group" 2>/dev/null || skip "it cannot create a cgroup"
remove_group() { rmdir "$group"; }
on_exit remove_group
[[ -e $group/$limit ]] || skip "the memory controller is not delegated"
echo $((300 << 20)) >"$group/$limit"
[[ ! -e $group/memory.swappiness ]] || echo 0 >"$group/memory.swappiness"
[[ ! -e $group/memory.swap.max ]] || echo 0 >"$group/memory.swap.max"
capped() { (echo $BASHPID >"$group/cgroup.procs" && exec "$@"); }

printf '#include <algorithm>\n#include <map>\n#include <string>\n' | cat - k.cu >a.cu
targets=(75 80 90 100 120)
gencode=()
for n in "${targets[@]}"; do gencode+=(-gencode "arch=compute_$n,code=sm_$n"); done
no capped nvcc -t5 "${gencode[@]}" -c a.cu -o theirs.o

GPUCC_CACHE=0 capped "$GPUCC" --gpucc-jobs=6 --gpucc-explain=1 "${gencode[@]}" -c a.cu 2>why
equal "$(sass_targets a.o)" "${targets[*]/#/sm_}"
lacks why 'killed'
