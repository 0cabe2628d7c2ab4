#!/usr/bin/env bash
# The cluster serves as the remote cache too, and the reports tell what ran where.
# shellcheck source=tests/e2e/lib/cluster.sh
source "$(dirname "$0")/../lib/cluster.sh"

start_interposer
misbehave
export GPUCC_TRACE=$test_dir/traces/
for n in 1 2 3; do echo "__global__ void k$n() {}" >$n.cu; done
printf '%s\n' {1,2,3}.cu | xargs -P 3 -n 1 "$GPUCC" --cuda-gpu-arch=sm_80 -c
new_source
compile
all_ran_remotely
echo 'int host;' >h.c
gpucc -c h.c

# The compiles shared one connection, and nothing large was sent twice.
equal "$(calls GetCapabilities)" 1
cicc=$(sha256sum <"$(toolkit_bin)/../nvvm/bin/cicc" | cut -c-64)
equal "$(calls "upload $cicc")" 1

gpucc cache stats >counts
has counts '^steps on the cluster +1[2-6]$'
has <(gpucc cache stats --json) '"steps_kept_here"'
gpucc report "$GPUCC_TRACE" >summary
has summary ' this machine$'
has summary ' worker '
gpucc doctor cluster >findings
has findings "$GPUCC_REMOTE_EXECUTOR: API 2"
has findings 'ran a trial command'

new_machine
compile
was_hit
gpucc --gpucc-explain=1 -c h.c 2>why
was_hit

# Without whole results, the server still knows each step's.
new_machine
GPUCC_REMOTE_CACHE=none compile
has why "cicc compute_80 came from the cluster's cache"

misbehave read-only
new_source
compile
gpucc cache flush 2>>why
all_ran_remotely
equal "$(calls UpdateActionResult)" 1
