#!/usr/bin/env bash
# TLS, client certificates, tokens and headers work, and no secret is shown or stored.
# shellcheck source=tests/e2e/lib/cluster.sh
source "$(dirname "$0")/../lib/cluster.sh"

for name in server client; do
  openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj "/CN=$name" \
    -addext subjectAltName=IP:127.0.0.1 -keyout "$server_dir/$name.key" -out "$server_dir/$name.pem" 2>/dev/null
done
start_interposer --tls
misbehave locked
export GPUCC_REMOTE_EXECUTOR=grpcs://127.0.0.1:$interposer_port GPUCC_TRACE=$test_dir/traces/

# usage: doctor_says REGEX
doctor_says() {
  gpucc doctor cluster >findings || true
  has findings "$1"
  lacks findings s3cret
}

export GPUCC_REMOTE_EXECUTOR_TOKEN=right-s3cret
doctor_says UNAVAILABLE
GPUCC_REMOTE_EXECUTOR_CA=missing.pem doctor_says "cannot read .*missing.pem"
export GPUCC_REMOTE_EXECUTOR_CA=../server/server.pem
doctor_says UNAVAILABLE
export GPUCC_REMOTE_EXECUTOR_CERT=../server/client.pem GPUCC_REMOTE_EXECUTOR_KEY=../server/client.key
new_source
compile
all_ran_remotely
lacks why s3cret
gpucc cache flush
(($(calls UpdateActionResult) > 0))

GPUCC_REMOTE_EXECUTOR_TOKEN='' GPUCC_REMOTE_EXECUTOR_HEADER=X-Api-Key=right-s3cret doctor_says 'ran a trial'

# This server repeats the wrong token in its refusal.
export GPUCC_REMOTE_EXECUTOR_TOKEN=wrong-s3cret
new_source
compile
warned_once 'UNAUTHENTICATED: nobody is known'
lacks why s3cret
doctor_says UNAUTHENTICATED

no grep -rl s3cret "$GPUCC_CACHE_DIR" "$GPUCC_TRACE" "$server_dir/storage"
lacks <(own_processes gpucc-proxy | xargs ps -o args= -p) s3cret
refuses 'remote-executor-token' gpucc --gpucc-remote-executor=grpcs://me:s3cret@host -c a.cu
lacks err s3cret
