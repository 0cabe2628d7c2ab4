#!/usr/bin/env bash
# When a step fails on pruned text, the unpruned result is reported and the event is counted.
# shellcheck source=tests/e2e/lib/test.sh
source "$(dirname "$0")/../lib/test.sh"
# shellcheck source=tests/e2e/lib/prune.sh
source "$repo_dir/tests/e2e/lib/prune.sh"

reruns() { gpucc cache stats | sed -n 's/^unpruned reruns *//p'; }
pruned() { cu --gpucc-prune=1 -isystem "$PWD/$vetted_dir" "$@"; }

pruned -c k.cu
equal "$(reruns)" 0

# Without the unused typedef, nothing defines the friend.
cat >"$vetted_dir/trick.h" <<'EOF'
struct Flag { friend constexpr int value(Flag); };
template <class T> struct Setter { friend constexpr int value(Flag) { return 1; } };
typedef char Unused[sizeof(Setter<int>)];
EOF
printf '#include <trick.h>\nstatic_assert(value(Flag{}) == 1);\n' | cat - k.cu >a.cu
pruned --gpucc-explain=1 -c a.cu 2>why
has why 'it failed, so the unpruned rerun follows: .*error'
has why 'ran unpruned rerun'
no grep -v '^gpucc: a.cu: ' why
equal "$(kernels a.o)" 'k(int*)'
equal "$(reruns)" 1

# The user's own error reads as it does without pruning.
printf '\n__global__ void k(int* p) { atomicAdd(p); }\n' >bad.cu
no cu --gpucc-jobs=1 -c bad.cu 2>expected
no pruned --gpucc-jobs=1 -c bad.cu 2>actual
has actual 'bad.cu\(2\): error'
diff expected actual
no_temporaries
