# shellcheck shell=bash
# Servers for the tests of the remote cache. They listen on loopback only, and end with the test.
# Source it after test.sh.
# shellcheck source=tests/e2e/lib/cache.sh
source "$(dirname "${BASH_SOURCE[0]}")/cache.sh"

export no_proxy='*'
unset "${!GPUCC_REMOTE_CACHE@}"
# shellcheck disable=SC2154
server_dir=$test_dir/server
server_pids=()
stop_servers() {
  kill "${server_pids[@]}"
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

# What follows starts with an empty local cache.
new_machine() { GPUCC_CACHE_DIR=$(mktemp -d -p "$test_dir"); }

# What follows misses the local cache's full hits, but not its steps, which keeps a test quick.
new_user() { PATH=$PATH:$test_dir/home$((++users)); }
users=0

# usage: counter NAME
counter() { gpucc cache stats | sed -n "s/^$1  *//p"; }
