#!/usr/bin/env bash
# A process that holds every slot blocks nobody once it is stopped or killed.
# shellcheck source=tests/e2e/lib/test.sh
source "$(dirname "$0")/../lib/test.sh"
# shellcheck source=tests/e2e/lib/cache.sh
source "$repo_dir/tests/e2e/lib/cache.sh"

printf '#!/bin/sh\ncase "$*" in *k.cu*) touch started; exec sleep 100 ;; esac\nexec g++ "$@"\n' >slow
chmod +x slow
cpu=$(python3 -c 'import os; print(min(os.sched_getaffinity(0)))')
export GPUCC_CACHE=0
set -m
for signal in STOP KILL; do
  rm -f started
  taskset -c "$cpu" "$GPUCC" -ccbin "$PWD/slow" -c k.cu -o held.o &
  holder=$!
  until [[ -e started ]]; do sleep 0.05; done
  kill -$signal $holder
  timeout 90 taskset -c "$cpu" "$GPUCC" --cuda-gpu-arch=sm_80 -c k.cu
  equal "$(sass_targets k.o)" sm_80
  kill -KILL -- -$holder
  wait $holder || true
done
equal "$(stat -c %a "$GPUCC_BUDGET_DIR"/gpucc-slots-*)" 700
