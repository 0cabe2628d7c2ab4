#!/usr/bin/env bash
# Options that write files which gpucc does not know turn the cache off, so no file is lost.
# shellcheck source=tests/e2e/lib/test.sh
source "$(dirname "$0")/../lib/test.sh"
# shellcheck source=tests/e2e/lib/cache.sh
source "$repo_dir/tests/e2e/lib/cache.sh"

cp k.cu a.cu
for _ in 1 2; do
  rm -f ./*.original ./*.ptx listing
  compile -fdump-tree-original -Wa,-al=listing
  has why 'not cached'
  compgen -G './*.original' >/dev/null
  test -s listing
  compile --keep
  test -s a.compute_80.ptx
done
