#!/usr/bin/env bash
# The proxy holds nothing of a build, and ends when it should.
# shellcheck source=tests/e2e/lib/cluster.sh
source "$(dirname "$0")/../lib/cluster.sh"

start_buildbox
start_proxy() { gpucc doctor cluster 7</dev/null | cat >findings; }

start_proxy
proxy=$(own_processes gpucc-proxy)
equal "$(readlink "/proc/$proxy/cwd")" /
equal "$(ps -o tty= -p "$proxy" | xargs)" '?'
equal "$(readlink "/proc/$proxy/fd/"[012] | sort -u)" /dev/null
start_proxy
equal "$(own_processes gpucc-proxy)" "$proxy"

gpucc cache stop
eventually no_proxies
start_proxy
rm -r "$GPUCC_CACHE_DIR"
eventually no_proxies
GPUCC_WARM_IDLE=1 start_proxy
eventually no_proxies

new_source
GPUCC_CACHE=0 compile
no_proxies
# As under Bazel.
env PWD=/proc/self/cwd "$GPUCC" --cuda-gpu-arch=sm_80 --gpucc-explain=1 -c a.cu 2>why
ran_here cicc sandbox
no_proxies
