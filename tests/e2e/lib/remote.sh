# shellcheck shell=bash
# Servers for the tests of the remote cache. They listen on loopback only, and end with the test.
# Source it after test.sh.
# shellcheck source=tests/e2e/lib/cache.sh
source "$(dirname "${BASH_SOURCE[0]}")/cache.sh"

export no_proxy='*'
unset "${!GPUCC_REMOTE_CACHE@}"
# On a busy machine the default would make a test's server count as slow.
export GPUCC_REMOTE_CACHE_WAIT=600
# shellcheck disable=SC2154
server_dir=$test_dir/server
server_pids=()
stop_servers() {
  ((${#server_pids[@]} > 0)) || return 0
  kill -KILL "${server_pids[@]}"
  wait "${server_pids[@]}"
} 2>/dev/null
on_exit stop_servers

# usage: came_up FILE    for the server that was started last, which writes FILE once it listens
came_up() {
  until [[ -s $1 ]]; do
    kill -0 "$!" 2>/dev/null || return
    sleep 0.02
  done
  server_pids+=("$!")
}

# usage: start_nginx [LISTEN_OPTIONS [DIRECTIVES]]
# Sets `address` to 127.0.0.1:PORT. Entries go below $server_dir/data, and requests to
# $server_dir/log.
# shellcheck disable=SC2120
start_nginx() {
  local nginx kind
  nginx=$(PATH=$PATH:/usr/sbin command -v nginx) || skip "nginx is not installed"
  mkdir -p "$server_dir/data"
  rm -f "$server_dir/pid"
  for _ in {1..20}; do
    address=127.0.0.1:$((20000 + RANDOM % 12000))
    cat >"$server_dir/nginx.conf" <<END
daemon off; master_process off; pid pid; error_log errors;
events {}
http {
  log_format short '\$request_method \$uri \$status';
  access_log log short;
  $(for kind in client_body proxy fastcgi uwsgi scgi; do echo "${kind}_temp_path tmp;"; done)
  server {
    listen $address ${1:-};
    root data;
    dav_methods PUT;
    create_full_put_path on;
    client_max_body_size 512m;
    ${2:-}
  }
}
END
    "$nginx" -p "$server_dir" -c nginx.conf -e errors &
    if came_up "$server_dir/pid"; then return; fi
    grep -q 'in use' "$server_dir/errors" || break
  done
  fail "nginx does not start: $(cat "$server_dir/errors")"
}

# Sets `address`, and `dead_address` where connections are refused. See faulty_server.py.
start_faulty_server() {
  mkdir -p "$server_dir"
  # shellcheck disable=SC2154
  python3 "$repo_dir/tests/e2e/remote/faulty_server.py" "$server_dir" &
  came_up "$server_dir/addresses" || fail "the server does not start"
  # shellcheck disable=SC2034
  read -r address dead_address <"$server_dir/addresses"
}

# usage: requests REGEX
requests() { grep -cE -- "$1" "$server_dir/log" || true; }

# What follows starts with an empty local cache, once the uploads from the last one are done.
new_machine() {
  gpucc cache flush
  GPUCC_CACHE_DIR=$(mktemp -d -p "$test_dir")
}

# usage: start_minio
# Sets the AWS_* variables for a server with the bucket "team", and `minio_pid`.
start_minio() {
  needs_installed minio
  unset "${!AWS_@}"
  export AWS_ACCESS_KEY_ID=tester AWS_SECRET_ACCESS_KEY=s3cret-key
  mkdir -p "$server_dir/objects"
  for _ in {1..20}; do
    address=127.0.0.1:$((20000 + RANDOM % 12000))
    # shellcheck disable=SC2154
    MINIO_ROOT_USER=$AWS_ACCESS_KEY_ID MINIO_ROOT_PASSWORD=$AWS_SECRET_ACCESS_KEY MINIO_BROWSER=off \
      MINIO_UPDATE=off HOME=$server_dir "$dev_dir/minio/bin/minio" server --address "$address" \
      "$server_dir/objects" >"$server_dir/minio.log" 2>&1 &
    minio_pid=$!
    export AWS_ENDPOINT_URL=http://$address
    while kill -0 $minio_pid 2>/dev/null; do
      sleep 0.1
      if grep -q '^API:' "$server_dir/minio.log" && s3_put team '' 2>/dev/null; then
        server_pids+=("$minio_pid")
        return
      fi
    done
  done
  fail "MinIO does not start: $(cat "$server_dir/minio.log")"
}

# usage: s3_put PATH BODY
s3_put() {
  curl -fsS -X PUT --aws-sigv4 aws:amz:us-east-1:s3 -u "$AWS_ACCESS_KEY_ID:$AWS_SECRET_ACCESS_KEY" \
    -H "x-amz-content-sha256: $(printf %s "$2" | sha256sum | cut -d' ' -f1)" --data-binary "$2" \
    "$AWS_ENDPOINT_URL/$1"
}

# usage: compile_c OPTION...
# As `compile`, for the quick host source a.c. It also waits for the uploads, whose warnings then
# follow in `why`.
# shellcheck disable=SC2120
compile_c() {
  gpucc --gpucc-explain=1 "$@" -c a.c -o a.o 2>why || fail "line ${BASH_LINENO[0]}: $(cat why)"
  gpucc cache flush 2>>why
}
echo 'int first;' >a.c

# One machine misses on the damaged entry for a.c and replaces it. The next one hits.
damage_is_repaired() {
  new_machine
  compile_c
  was_miss damaged
  new_machine
  compile_c
  was_hit
}

# usage: counter NAME
counter() { gpucc cache stats | sed -n "s/^$1  *//p"; }
