#!/usr/bin/env bash
# TLS is verified, credentials and client certificates work and are never shown, and read-only
# uploads nothing.
# shellcheck source=tests/e2e/lib/test.sh
source "$(dirname "$0")/../lib/test.sh"
# shellcheck source=tests/e2e/lib/remote.sh
source "$repo_dir/tests/e2e/lib/remote.sh"

mkdir -p "$server_dir"
# usage: certificate NAME SUBJECT
certificate() {
  openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj "/CN=$1" \
    -addext "subjectAltName=$2" -keyout "$server_dir/$1.key" -out "$server_dir/$1.pem" 2>/dev/null
}
certificate ours IP:127.0.0.1
certificate another DNS:elsewhere.invalid
start_nginx ssl 'ssl_certificate another.pem; ssl_certificate_key another.key;'
misnamed=$address
echo 'ann:{PLAIN}s3cret/@word' >"$server_dir/users"
# shellcheck disable=SC2016
start_nginx ssl 'ssl_certificate ours.pem; ssl_certificate_key ours.key;
  location /basic/ { auth_basic cache; auth_basic_user_file users; }
  location /token/ { if ($http_authorization != "Bearer s3cret-token") { return 403; } }'
build() {
  new_machine
  compile_c --gpucc-trace=trace.json "$@"
  gpucc cache stats "$@" >>why
  no grep -rE 's3cret|YW5u' why trace.json a.o
}

export GPUCC_REMOTE_CACHE=https://$address/token GPUCC_REMOTE_CACHE_TOKEN=$'s3cret-token\r\n'
build
has why 'not using the remote cache .*certificate'
build --gpucc-remote-cache-ca="$server_dir/another.pem"
has why 'not using the remote cache .*certificate'
export GPUCC_REMOTE_CACHE_CA=$server_dir/ours.pem
build --gpucc-remote-cache="https://$misnamed/token" --gpucc-remote-cache-ca="$server_dir/another.pem"
has why 'not using the remote cache .*(subject|match)'
equal "$(requests /token/)" 0

build --gpucc-remote-cache-token=s3cret-wrong
has why 'status 403; check the credentials'
build --gpucc-remote-cache-read-only=1
was_miss 'not there'
equal "$(requests ^PUT)" 0
build
build --gpucc-remote-cache-read-only=1
was_hit

unset GPUCC_REMOTE_CACHE_TOKEN
build --gpucc-remote-cache="https://ann:s3cret@$address/basic"
has why "cache https://$address/basic for .*status 401"
export GPUCC_REMOTE_CACHE=https://ann:s3cret%2F@word@$address/basic
build
build
was_hit

# A client certificate.
certificate client DNS:client.invalid
start_nginx ssl 'ssl_certificate ours.pem; ssl_certificate_key ours.key;
  ssl_client_certificate client.pem; ssl_verify_client on;'
export GPUCC_REMOTE_CACHE=https://$address/mutual
build
has why 'check the client certificate in remote-cache-cert'
build --gpucc-remote-cache-cert="$server_dir/client.pem" --gpucc-remote-cache-key="$server_dir/client.key"
lacks why warning
cat "$server_dir"/client.{pem,key} >both.pem
build --gpucc-remote-cache-cert=both.pem
was_hit

for flag in cache=ann:s3cret@host cache=https://ann:s3cret/@host cache=s3cret \
  'cache-token=Bearer s3cret' cache-tokn=s3cret; do
  refuses 'remote-cache' gpucc "--gpucc-remote-$flag" -c m.cc
  lacks err s3cret
done
for line in 'remote-cache-token: s3cret' 'remote-cache-token s3cret==' 'remote-cach = s3cret'; do
  echo "$line" >settings
  GPUCC_CONFIG=settings refuses 'settings:1' gpucc -c m.cc
  lacks err s3cret
done
