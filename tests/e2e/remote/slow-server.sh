#!/usr/bin/env bash
# A compile does not wait for a slow server, but a hit that comes late still ends it.
# shellcheck source=tests/e2e/lib/driver.sh
source "$(dirname "$0")/../lib/driver.sh"
# shellcheck source=tests/e2e/lib/remote.sh
source "$repo_dir/tests/e2e/lib/remote.sh"

start_faulty_server
unset GPUCC_REMOTE_CACHE_WAIT
cp k.cu a.cu
# While the file `stall` exists, only the cache can finish a compile.
write_script stalling-g++ <<'END'
if [[ -e stall && $* != *'-###'* && $* != *' -v '* && $* == *@(a.c|a.cu)* ]]; then exec sleep 600; fi
exec g++ "$@"
END
export GPUCC_HOST_COMPILER=$PWD/stalling-g++ GPUCC_REMOTE_CACHE_TIMEOUT=3600
for build in compile_c compile; do
  GPUCC_REMOTE_CACHE=http://$address/works $build
  mv a.o right.o
  new_machine
  touch stall
  GPUCC_REMOTE_CACHE=http://$address/slow $build
  was_miss 'no answer yet'
  was_hit
  cmp a.o right.o
  rm stall
done
no_temporaries

# This server never answers. The uploads that wait for it hold no pipe of the build.
export GPUCC_REMOTE_CACHE=http://$address/hangs
new_machine
for source in a.c a.cu; do equal "$(cu -c $source 2>&1)" ""; done
cmp a.o right.o
