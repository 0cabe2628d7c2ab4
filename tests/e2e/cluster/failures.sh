#!/usr/bin/env bash
# A cluster that lies, refuses, is full or is gone costs one warning, and no result.
# shellcheck source=tests/e2e/lib/cluster.sh
source "$(dirname "$0")/../lib/cluster.sh"

start_interposer

# usage: falls_back WARNING
# Two compiles in a row, of which only the first warns.
falls_back() {
  new_source
  compile_like_local
  warned_once "$1"
  ran_here cicc ''
  new_source
  compile
  gpucc cache flush 2>>why
  lacks why warning:
}

misbehave wrong-blobs
falls_back 'does not match its digest'
misbehave no-room
falls_back 'the disk is full'
misbehave cache-only
falls_back 'does not execute actions'

# An interrupt takes the waiting steps out of the server's queue.
misbehave full
new_source
was_called_twice() { (($(calls "^$1$") == 2)); }
"$GPUCC" --cuda-gpu-arch=sm_80 -c a.cu &
eventually was_called_twice answered
kill -TERM $!
exits 143 wait $!
eventually was_called_twice CancelOperation

misbehave full
GPUCC_REMOTE_EXECUTOR_WAIT=0.5 falls_back 'keeps steps waiting'
ran_here cicc 'waited too long'

misbehave
kill -STOP "$server_pid"
GPUCC_REMOTE_CACHE_WAIT=0.25 GPUCC_REMOTE_EXECUTOR_TIMEOUT=1 falls_back 'silent for 1 s'
kill_server
falls_back UNAVAILABLE
has <(gpucc cache stats) '^  [0-9]+ because the cluster is out of use'
no gpucc doctor cluster >findings
has findings UNAVAILABLE

# gpucc alone, without its proxy.
mkdir alone
cp "$GPUCC" alone
GPUCC=alone/gpucc falls_back 'gpucc-proxy is not beside gpucc'
