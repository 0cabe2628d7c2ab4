#!/usr/bin/env bash
# A killed or stopped paused process, or a damaged precompiled header, costs only time.
# shellcheck source=tests/e2e/lib/warm.sh
source "$(dirname "$0")/../lib/warm.sh"

edit_right
paused | xargs kill -KILL
edit_right
was_cold cicc 'no paused process'
edit_right
was_warm cudafe++ cicc "host compile"

headers=("$GPUCC_CACHE_DIR"/v2/large/*)
equal "${#headers[@]}" 1
printf 'damage' | dd of="${headers[0]}" bs=1 seek=1000000 conv=notrunc status=none
paused | xargs kill -STOP
edit_right
was_cold cicc 'process was lost'
was_cold "host compile" damaged
eventually no_front_ends

# A worker that is killed in the middle of its file.
edit_right
was_warm "host compile"
echo '#include <regex>' >>a.cu
compile &
has_worker() { ! only_paused_ones; }
eventually has_worker
front_ends | xargs kill -KILL
wait $!
has why 'process was lost'
mv a.o warm.o
GPUCC_CACHE=0 compile
cmp a.o warm.o

# The headers count toward the cache's size.
bytes() { gpucc cache stats --json | python3 -c 'import json, sys; print(json.load(sys.stdin)["bytes"])'; }
(($(bytes) > $(stat -c %s "${headers[0]}")))
gpucc cache trim --gpucc-cache-size=10M
(($(bytes) <= 10000000))
no test -e "${headers[0]}"
