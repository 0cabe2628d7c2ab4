#!/usr/bin/env bash
# An interrupted or killed compile leaves no worker behind, and those that waited for it go on.
# shellcheck source=tests/e2e/lib/warm.sh
source "$(dirname "$0")/../lib/warm.sh"

echo '#include <regex>' >>common.h
has_worker() { ! only_paused_ones; }

for signal in TERM KILL; do
  write_source $((++edits))
  "$GPUCC" --cuda-gpu-arch=sm_80 -c a.cu &
  first=$!
  eventually has_worker
  kill -$signal $first
  no wait $first
  no test -e a.o
  eventually only_paused_ones
done

gpucc cache stop
write_source 3 b.cu
"$GPUCC" --cuda-gpu-arch=sm_80 -c b.cu &
first=$!
eventually has_worker
write_source 4
compile --gpucc-jobs=2 &
sleep 0.5
kill -KILL $first || true
wait $!
mv a.o warm.o
GPUCC_CACHE=0 compile
cmp a.o warm.o
