#!/usr/bin/env bash
# A cache on a full or read-only file system fails no build, and a read-only one still hits.
# shellcheck source=tests/e2e/lib/test.sh
source "$(dirname "$0")/../lib/test.sh"
# shellcheck source=tests/e2e/lib/cache.sh
source "$repo_dir/tests/e2e/lib/cache.sh"

if [[ ${1:-} != inside ]]; then
  unshare -rm true || skip "it needs a mount namespace"
  unshare -rm bash "$repo_dir/tests/e2e/cache/bad-disk.sh" inside
  exit
fi
mkdir "$GPUCC_CACHE_DIR"
unmount() { umount "$GPUCC_CACHE_DIR"; }
on_exit unmount
cp k.cu a.cu

for size in 4k 24k 64k; do
  mount -t tmpfs -o size=$size none "$GPUCC_CACHE_DIR"
  compile_right -O2
  compile -O2
  cmp a.o uncached.o
  lacks why 'warning|error'
  unmount
done

mount -t tmpfs none "$GPUCC_CACHE_DIR"
compile -O2
mount -o remount,ro "$GPUCC_CACHE_DIR"
compile_right -O2
was_hit
echo 'int more;' >>a.cu
compile_right -O2
lacks why 'warning|error'
