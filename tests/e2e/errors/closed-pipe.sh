#!/usr/bin/env bash
# A reader that leaves early, as head does, ends gpucc without a message or a temporary.
# shellcheck source=tests/e2e/lib/driver.sh
source "$(dirname "$0")/../lib/driver.sh"

{ env --default-signal "$GPUCC" -E k.cu 2>err || echo $? >status; } | head -n 1 >first
has first k.cu
equal "$(cat status err)" 141
no_temporaries
