#!/usr/bin/env bash
# With no room for a precompiled header or for the records of paused processes, a compile is right.
# shellcheck source=tests/e2e/lib/warm.sh
source "$(dirname "$0")/../lib/warm.sh"

if [[ ${1:-} != inside ]]; then
  unshare -rm true || skip "it needs a mount namespace"
  unshare -rm bash "$repo_dir/tests/e2e/warm/full-disk.sh" inside
  exit
fi
mkdir "$GPUCC_CACHE_DIR"
mount -t tmpfs -o size=8m none "$GPUCC_CACHE_DIR"
unmount() { umount -l "$GPUCC_CACHE_DIR"; }
on_exit unmount

for n in 11 12; do
  write_source $n
  compile
done
edit_right
was_cold "host compile" 'cannot be precompiled'
equal "$(files "$GPUCC_CACHE_DIR/v2/large")" ""

no dd if=/dev/zero of="$GPUCC_CACHE_DIR/filler" bs=4k status=none 2>/dev/null
edit_right
was_cold cicc 'the cache cannot be written'

mount -o remount,size=500m "$GPUCC_CACHE_DIR"
edit_right
was_warm cudafe++ cicc "host compile"
