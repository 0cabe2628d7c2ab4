#!/usr/bin/env bash
# Paused processes stay under warm-memory, and the least recently used one ends first.
# shellcheck source=tests/e2e/lib/warm.sh
source "$(dirname "$0")/../lib/warm.sh"

megabytes() {
  local pid
  for pid in $(paused); do cat "/proc/$pid/smaps_rollup"; done |
    awk '/^Pss:/ { total += $2 } END { print int(total / 1024) }'
}

edit_right --gpucc-warm-memory=1M
eventually no_front_ends

write_source 2
compile
oldest=$(paused)
cap=$(($(megabytes) * 3 / 2))
# Each standard needs processes of its own, and two sets do not fit.
for standard in 14 20; do
  write_source $standard
  compile -std=c++$standard -DVARIANT --use_fast_math --gpucc-warm-memory=${cap}Mi
  (($(megabytes) <= cap))
done
(($(paused | wc -l) >= 2))
# A small process does not outlive a larger one that was used later.
no grep -qxF "$oldest" <(paused)
