#!/usr/bin/env bash
# 32 processes on one cache while it is trimmed and cleared, then processes killed at random moments:
# no build fails and no object is wrong.
# shellcheck source=tests/e2e/lib/test.sh
source "$(dirname "$0")/../lib/test.sh"
# shellcheck source=tests/e2e/lib/cache.sh
source "$repo_dir/tests/e2e/lib/cache.sh"

for n in {0..3}; do
  echo "__global__ void k(int* p) { *p = $n; }" >"s$n.cu"
  GPUCC_CACHE=0 cu --gpucc-base-dir="$PWD" -c "s$n.cu" -o "out$n.o"
  mv "out$n.o" "right$n.o"
done
# Each worker has a checkout of its own, so that all of them want the same entries.
work() {
  cd "tree$1"
  exec "$GPUCC" --cuda-gpu-arch=sm_80 --gpucc-base-dir="$PWD" -c "s$2.cu" -o "out$2.o"
}
for worker in {1..32}; do
  mkdir "tree$worker"
  cp s?.cu "tree$worker"
done

while [[ -d $test_dir && ! -e stop ]]; do
  gpucc cache trim --gpucc-cache-size=150k
  ((RANDOM % 10)) || gpucc cache clear
  sleep 0.3
done &
trimmer=$!
pids=()
for worker in {1..32}; do
  n=$((worker % 4))
  { (work "$worker" $n) && cmp "tree$worker/out$n.o" right$n.o; } &
  pids+=($!)
done
for pid in "${pids[@]}"; do wait "$pid"; done
touch stop
wait $trimmer

RANDOM=1
set -m
for round in {0..7}; do
  n=$((round % 4))
  ((n > 0)) || gpucc cache clear
  rm -f tree1/out$n.o
  work 1 $n &
  sleep "0.$((RANDOM % 9))$((RANDOM % 10))"
  kill -KILL -- -$! 2>/dev/null || true
  wait $! 2>/dev/null || true
  [[ ! -e tree1/out$n.o ]] || cmp tree1/out$n.o right$n.o
  (work 1 $n)
  cmp tree1/out$n.o right$n.o
done
