#!/usr/bin/env bash
# The example builds with every command run by BuildBox, whose worker sees only what it is given.
# shellcheck source=tests/e2e/lib/bazel.sh
source "$(dirname "$0")/../lib/bazel.sh"

needs_slow
needs_installed buildbox
bwrap --ro-bind / / true || skip "the worker's sandbox needs namespaces"
buildbox=$(echo "$dev_dir"/buildbox/lib/python*/site-packages/buildstream/subprojects/buildbox)
toolkit=$(prefix_of nvcc)
port=$(python3 -c 'import socket; s = socket.socket(); s.bind(("127.0.0.1", 0)); print(s.getsockname()[1])')

stop_server() { [[ -z ${server:-} ]] || { kill "$server" && wait "$server"; }; }
on_exit stop_server

# usage: start_server [HOST_PATH:]PATH...    The worker has the system and these.
start_server() {
  local path arguments=("--bind=127.0.0.1:$port" "--buildbox-run=$buildbox/buildbox-run" --jobs=2
    --runner-arg=--staging-mode=copy-or-link)
  for path in /usr /bin /lib /lib64 /etc/alternatives "$@"; do
    [[ $path == *:* ]] || path=$(realpath "$path"):$path
    arguments+=("--runner-arg=--ro-bind-mount=$path")
  done
  stop_server || true
  "$buildbox/buildbox-casd" "${arguments[@]}" "$test_dir/storage" &>"$test_dir/server.log" &
  server=$!
  until (: <"/dev/tcp/127.0.0.1/$port") 2>/dev/null; do
    kill -0 "$server" || fail "the server stopped: $(cat "$test_dir/server.log")"
    sleep 0.1
  done
}

# Objects are not compared: this worker overwrites Bazel's PWD, which debug information records.
device_code() { cuobjdump -sass bazel-bin/saxpy && cat bazel-bin/ptx/kernel.ptx; }

check_out_example project
cat >>.bazelrc <<END
build:remote --remote_executor=grpc://127.0.0.1:$port --spawn_strategy=remote --remote_download_outputs=all
build --incompatible_strict_action_env
END
start_server "$toolkit"
bazel build --config=remote //...
remote_commands=$(processes ' remote$')
equal "$(commands_run)" 0
equal "$(sass_targets bazel-bin/saxpy)" sm_80
device_code >"$test_dir/remote"

bazel clean
bazel build //...
equal "$(commands_run)" "$remote_commands"
diff "$test_dir/remote" <(device_code)

bazel test --config=remote @gpucc//bazel:worker_test
equal "$(commands_run)" 0
start_server "$toolkit" "/usr/bin/true:$toolkit/bin/ptxas"
no try_bazel test --config=remote @gpucc//bazel:worker_test >out
has out "different on the worker: $toolkit/bin/ptxas"

# A downloaded toolkit travels with the actions, so this worker has an empty folder in its place.
make_mirror "$toolkit"
mkdir "$test_dir/empty"
cp -r "$repo_dir/tests/e2e/bazel/libraries" .
set_tags "cuda(version = '$release', mirrors = ['file://$mirror'])"
start_server "$test_dir/empty:$toolkit"
bazel test --config=remote //...
equal "$(commands_run)" 0
equal "$(sass_targets bazel-bin/saxpy)" sm_80
