#!/usr/bin/env bash
# Warnings and line information are the same with pruning, and options that want unused code turn it off.
# shellcheck source=tests/e2e/lib/test.sh
source "$(dirname "$0")/../lib/test.sh"
# shellcheck source=tests/e2e/lib/prune.sh
source "$repo_dir/tests/e2e/lib/prune.sh"

cat >a.cu <<'EOF'
#include <cstdio>

__global__ void k(float* p) { int unused; *p = __shfl_sync(~0u, *p, 1); }
void f(long x) { printf("%d", x); }
EOF
cu -Wall -lineinfo -c a.cu -o whole.o 2>expected
cu -Wall -lineinfo --gpucc-prune=1 -c a.cu -o pruned.o 2>actual
has actual 'a.cu\(3\): warning'
has actual 'a.cu:4:.*Wformat'
diff expected actual
lines() { cu -lineinfo "$@" --ptx a.cu -o a.ptx 2>/dev/null && grep -E '\.(loc|file)' a.ptx; }
lines >expected
lines --gpucc-prune=1 >actual
has actual 'sm_30_intrinsics.hpp'
diff expected actual

cu --gpucc-prune=1 --gpucc-explain=1 -fkeep-inline-functions -### -c k.cu 2>why
has why 'not pruned: -fkeep-inline-functions'
lacks why 'pruned\.ii'
