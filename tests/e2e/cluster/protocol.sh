#!/usr/bin/env bash
# gpucc follows what a server offers, and recovers from what the specification allows it to do.
# shellcheck source=tests/e2e/lib/cluster.sh
source "$(dirname "$0")/../lib/cluster.sh"

start_interposer
export GPUCC_REMOTE_CACHE=none

# usage: survives FAULT...
survives() {
  misbehave "$@"
  new_source
  compile_like_local
  all_ran_remotely
}

survives zstd small-batches
(($(calls '^Read$') > 0 && $(calls '^Write$') > 0))
survives flaky
survives drop-streams
(($(calls WaitExecution) >= 3))
survives evict
equal "$(calls '^evict$')" 1
survives wrong-blob
equal "$(calls '^wrong-blob$')" 1
lacks "$server_dir/interposer.log" AssertionError
