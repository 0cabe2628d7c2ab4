# shellcheck shell=bash
# Sourced by the tests of remote execution in place of test.sh. Their servers listen on loopback
# only, and end with the test.
# shellcheck source=tests/e2e/lib/driver.sh
source "$(dirname "${BASH_SOURCE[0]}")/driver.sh"
# shellcheck source=tests/e2e/lib/cache.sh
source "$repo_dir/tests/e2e/lib/cache.sh"

[[ -x $bin_dir/gpucc-proxy ]] || skip "gpucc-proxy was not built"
needs_installed buildbox
bwrap --ro-bind / / true || skip "the worker's sandbox needs namespaces"
buildbox=$(echo "$dev_dir"/buildbox/lib/python*/site-packages/buildstream/subprojects/buildbox)

unset "${!GPUCC_REMOTE@}" {grpc,http,https}_proxy
# On a busy machine the defaults would make a test's server count as slow.
export GPUCC_REMOTE_{CACHE_WAIT,EXECUTOR_WAIT,EXECUTOR_TIMEOUT}=600
server_dir=$test_dir/server
mkdir "$server_dir"
server_pids=()
stop_servers() {
  gpucc cache stop
  ((${#server_pids[@]} > 0)) || return 0
  kill -KILL "${server_pids[@]}"
  wait "${server_pids[@]}"
} 2>/dev/null
on_exit stop_servers

free_port() {
  python3 -c 'import socket; print(socket.create_server(("127.0.0.1", 0)).getsockname()[1])'
}

# usage: serve NAME PORT COMMAND...
# Returns once the command listens. Sets `server_pid`, and points gpucc at it.
serve() {
  TMPDIR=$server_dir "${@:3}" &>"$server_dir/$1.log" &
  server_pid=$!
  server_pids+=("$server_pid")
  until (: <"/dev/tcp/127.0.0.1/$2") 2>/dev/null; do
    kill -0 "$server_pid" 2>/dev/null || fail "$1 does not start: $(tail -n 20 "$server_dir/$1.log")"
    sleep 0.05
  done
  export GPUCC_REMOTE_EXECUTOR=grpc://127.0.0.1:$2
}

# Kills the one that was started last.
kill_server() { kill -KILL "$server_pid" && no wait "$server_pid"; } 2>/dev/null

# Its worker's sandbox holds an action's inputs, and not even a C library besides.
start_buildbox() {
  buildbox_port=${buildbox_port:-$(free_port)}
  serve buildbox "$buildbox_port" "$buildbox/buildbox-casd" "--bind=127.0.0.1:$buildbox_port" \
    "--buildbox-run=$buildbox/buildbox-run" --jobs=4 --runner-arg=--staging-mode=copy-or-link \
    "$server_dir/storage"
}

# usage: start_interposer [--tls]
# Starts BuildBox, and interposer.py in front of it. `misbehave` controls that.
# shellcheck disable=SC2120
start_interposer() {
  needs_installed buildgrid
  start_buildbox
  interposer_port=$(free_port)
  serve interposer "$interposer_port" "$dev_dir/buildgrid/bin/python" \
    "$repo_dir/tests/e2e/cluster/interposer.py" "$server_dir" "$interposer_port" "$buildbox_port" "$@"
}

# usage: misbehave FAULT...
# Also ends the proxy, which remembers earlier faults, and empties the log of calls.
misbehave() {
  gpucc cache flush
  gpucc cache stop
  echo "$*" >"$server_dir/faults"
  : >"$server_dir/calls"
}

# usage: calls REGEX
calls() { count "$server_dir/calls" "$1"; }

# Writes an a.cu that no cache has seen.
sources=0
new_source() {
  sources=$((sources + 1))
  cat >a.cu <<END
__global__ void k$sources(float* p) { *p = sinf(*p) + $sources; }
void launch$sources() { k$sources<<<1, 1>>>(nullptr); }
END
}

# usage: compile_like_local OPTION...
# As `compile`, with a check that the object and the compilers' messages are those of a local run.
# shellcheck disable=SC2120
compile_like_local() {
  GPUCC_REMOTE_EXECUTOR=none GPUCC_CACHE=0 compile "$@"
  mv a.o local.o
  mv why local.why
  compile "$@"
  cmp a.o local.o || fail "line ${BASH_LINENO[0]}: another object: $(cat why)"
  diff <(sed '/^gpucc: /d' local.why) <(sed '/^gpucc: /d' why) >&2
}

# usage: ran_remotely STEP...
ran_remotely() {
  local step
  for step in "$@"; do has why ": ${step//+/\\+}[a-z_0-9 ]* ran on the cluster"; done
}
all_ran_remotely() {
  ran_remotely cudafe++ cicc "host compile"
  lacks why 'warning:'
}
# usage: ran_here STEP REASON
ran_here() { has why ": ${1//+/\\+}[a-z_0-9 ]* ran here, as .*$2"; }

# usage: warned_once REGEX
warned_once() {
  equal "$(count why '^gpucc: warning')" 1
  has why "^gpucc: warning: .*$1"
}

# What follows starts with an empty local cache.
new_machine() {
  gpucc cache flush
  gpucc cache stop
  GPUCC_CACHE_DIR=$(mktemp -d -p "$test_dir")
}

no_proxies() { [[ -z $(own_processes gpucc-proxy) ]]; }

# Writes an a.cu that keeps cicc busy for a few seconds.
slow_source() {
  new_source
  {
    echo "template <int N> __global__ void wave$sources(double* p) { *p = pow(sin(*p), N + 0.5); }"
    seq 150 | sed "s/.*/template __global__ void wave$sources<&>(double*);/"
  } >>a.cu
}
# The id of a cicc that this test's worker is running.
worker_cicc() {
  local pid ancestor
  for pid in $(pgrep -f '^gpucc-remote-tools.*/cicc ' || true); do
    for ((ancestor = pid; ancestor > 1; ancestor = $(ps -o ppid= -p "$ancestor" || echo 0))); do
      [[ $ancestor != "$$" ]] || { echo "$pid" && return; }
    done
  done
  return 1
}
