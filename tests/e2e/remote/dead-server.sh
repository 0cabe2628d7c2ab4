#!/usr/bin/env bash
# A server that is down, hangs or fails costs one warning, and is then left alone.
# shellcheck source=tests/e2e/lib/test.sh
source "$(dirname "$0")/../lib/test.sh"
# shellcheck source=tests/e2e/lib/remote.sh
source "$repo_dir/tests/e2e/lib/remote.sh"

start_faulty_server
GPUCC_REMOTE_CACHE=http://$address/works compile_c
mv a.o right.o

# usage: survives URL REASON
survives() {
  export GPUCC_REMOTE_CACHE=$1
  new_machine
  compile_c
  cmp a.o right.o
  equal "$(grep -c warning why)" 1
  has why "warning: not using the remote cache $1 for 60 seconds: .*$2"
}
survives "http://$dead_address" 'connect'
survives "http://$address/resets" ''
survives "http://$address/redirects" 'status 302'
equal "$(requests redirected)" 0
survives "http://$address/breaks-off" '(remaining|missing)'
survives "http://$address/floods" 'more than was asked for'
survives "http://$address/500" 'status 500'
export GPUCC_REMOTE_CACHE_TIMEOUT=0.5
survives "http://$address/trickles" 'timed out'
survives "http://$address/hangs" 'timed out'

echo 'int other;' >a.c
compile_c
was_miss 'remote cache: paused, since it timed out'
lacks why warning
equal "$(requests /hangs/)" 1

# An upload that fails stops only uploads.
for fault in upload-500 upload-resets upload-hangs; do
  export GPUCC_REMOTE_CACHE=http://$address/$fault
  new_machine
  echo "// $fault" >>a.c
  compile_c
  has why 'warning: not uploading to the remote cache'
  uploads=$(requests ^PUT)
  mv a.c other.c && echo 'int first;' >a.c
  compile_c
  was_hit
  echo '// again' | cat other.c - >a.c
  compile_c
  equal "$(requests ^PUT)" "$uploads"
done

# A signal ends the wait, long before the timeout would.
unset GPUCC_REMOTE_CACHE
"$GPUCC" --gpucc-remote-cache="http://$address/hangs" --gpucc-remote-cache-timeout=3600 -c k.cu &
until (($(requests /hangs/) == 2)); do sleep 0.05; done
kill "$!"
wait "$!" || status=$?
equal "${status:-0}" 143
test ! -e k.o
no_temporaries
