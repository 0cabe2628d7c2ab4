#!/usr/bin/env bash
# With -march=native, a cache that moves to another processor gives no hit.
# shellcheck source=tests/e2e/lib/test.sh
source "$(dirname "$0")/../lib/test.sh"
# shellcheck source=tests/e2e/lib/cache.sh
source "$repo_dir/tests/e2e/lib/cache.sh"

unshare -rm true || skip "it needs a mount namespace"
cp k.cu a.cu
sed 's/^flags.*/& another/; s/^Features.*/& another/' /proc/cpuinfo >cpuinfo
compile -march=native
compile -march=native
was_hit
unshare -rm sh -c 'mount --bind cpuinfo /proc/cpuinfo && exec "$@"' sh env GPUCC_ARCHS=sm_80 \
  "$GPUCC" --gpucc-explain=1 -march=native -c a.cu -o a.o 2>why
was_miss 'processor changed'
equal "$(steps_run)" "host compile"
