#!/usr/bin/env bash
# A wrong or truncated body is a miss, and the next upload repairs the entry.
# shellcheck source=tests/e2e/lib/test.sh
source "$(dirname "$0")/../lib/test.sh"
# shellcheck source=tests/e2e/lib/remote.sh
source "$repo_dir/tests/e2e/lib/remote.sh"

start_faulty_server
cp k.cu a.cu
GPUCC_REMOTE_CACHE=http://$address/works compile
mv a.o kernel.o
GPUCC_REMOTE_CACHE=http://$address/works compile_c
mv a.o right.o

for fault in {wrong,short,empty,other,lost}-blob {other,short}-result web-page huge-size path-for-hash; do
  new_machine
  GPUCC_REMOTE_CACHE=http://$address/$fault compile_c
  was_miss "remote cache: (its entry is damaged|not there)"
  [[ $fault == lost-blob ]] || was_miss damaged
  cmp a.o right.o
done
equal "$(requests 'GET /(huge-size|path-for-hash)/cas')" 0

# The same for steps.
new_machine
GPUCC_REMOTE_CACHE=http://$address/other-result compile
equal "$(GPUCC_REMOTE_CACHE=http://$address/works counter 'remote steps reused')" 0
cmp a.o kernel.o

# Every blob on a real server is cut short.
start_nginx
export GPUCC_REMOTE_CACHE=http://$address
new_machine
compile_c
truncate -s -1 "$server_dir"/data/cas/*
damage_is_repaired
cmp a.o right.o
equal "$(echo *)" "a.c a.cu a.o k.cu kernel.o m.cc right.o why"
