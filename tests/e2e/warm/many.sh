#!/usr/bin/env bash
# 64 compiles that start at once parse their common headers a few times, and all give right objects.
# shellcheck source=tests/e2e/lib/warm.sh
source "$(dirname "$0")/../lib/warm.sh"

for n in {1..64}; do echo "__global__ void k$n(int* p) { *p = $n; }" >"s$n.cu"; done
printf '%s\n' s{1..64}.cu | xargs -P 64 -n 1 "$GPUCC" --cuda-gpu-arch=sm_80 -c
for n in {1..64}; do
  cuobjdump -sass "s$n.o" >code
  has code "Function : _Z[23]k${n}Pi"
  has code "MOV.*, $(printf '0x%x' "$n") ;|HFMA2"
done
for n in 1 33 64; do
  mv s$n.o warm.o
  GPUCC_CACHE=0 cu -c s$n.cu
  cmp s$n.o warm.o
done

gpucc cache stats | tee stats
(($(awk '/^warm starts/ { print $3 }' stats) >= 3 * 64 - 24))
has stats '^headers precompiled +1$'
eventually only_paused_ones
(($(paused | wc -l) <= 4))
no_temporaries
