#!/usr/bin/env bash
# A signal ends gpucc while it waits for its standard input.
# shellcheck source=tests/e2e/lib/test.sh
source "$(dirname "$0")/../lib/test.sh"

mkfifo input
exec 7<>input
"$GPUCC" -x cuda -c - <input &
until [[ -d $(echo "$TMPDIR"/*/0) ]]; do sleep 0.05; done
status=0
while kill -TERM $! 2>/dev/null; do sleep 0.1; done
wait $! || status=$?
equal $status 143
no_temporaries
