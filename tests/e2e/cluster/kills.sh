#!/usr/bin/env bash
# A step survives the death of its worker, of the server and of the proxy. An interrupt ends it.
# shellcheck source=tests/e2e/lib/cluster.sh
source "$(dirname "$0")/../lib/cluster.sh"

start_buildbox

# usage: while_cicc_runs COMMAND...
while_cicc_runs() {
  gpucc cache stop
  slow_source
  compile &
  local compiling=$!
  eventually worker_cicc >/dev/null
  "$@"
  wait "$compiling"
  has_kernel a.o "wave$sources<150>"
}
kill_worker() { kill -KILL "$(worker_cicc)"; }
kill_proxy() { own_processes gpucc-proxy | xargs kill -KILL; }
no_worker_cicc() { ! worker_cicc; }

while_cicc_runs kill_worker
ran_here cicc 'it failed on the worker'
warned_once 'cicc fails there and not here'

while_cicc_runs kill_proxy
ran_here cicc 'gpucc-proxy ended'
eventually no_worker_cicc

slow_source
rm a.o
"$GPUCC" --cuda-gpu-arch=sm_80 -c a.cu &
eventually worker_cicc >/dev/null
kill -TERM $!
exits 143 wait $!
test ! -e a.o
no_temporaries
eventually no_worker_cicc

while_cicc_runs kill_server
ran_here cicc 'out of use'
warned_once UNAVAILABLE
