#!/usr/bin/env bash
# gpucc needs only glibc, and loads libcurl only to ask the remote cache.
# shellcheck source=tests/e2e/lib/driver.sh
source "$(dirname "$0")/../lib/driver.sh"
# shellcheck source=tests/e2e/lib/remote.sh
source "$repo_dir/tests/e2e/lib/remote.sh"

needs_program strace
equal "$(needed "$GPUCC" | tr ' ' '\n' | sed -E '/^(lib(c|m|dl|pthread)\.so|ld-linux)/d')" ""

start_faulty_server
export GPUCC_REMOTE_CACHE=http://$address/works
traced() { strace -f -o calls -e trace=%file,%network "$GPUCC" --cuda-gpu-arch=sm_80 "$@"; }
for source in m.cc k.cu; do
  traced -c $source
  has calls libcurl
  traced -c $source
  lacks calls 'libcurl|socket'
done
traced -dumpversion >/dev/null
lacks calls 'libcurl|socket'

# Without a local cache there is nowhere to note a pause or the tools' hashes.
GPUCC_CACHE_DIR=/dev/null/cache cu -ptx k.cu 2>err
has err 'not using the remote cache: it needs a cache-dir'
