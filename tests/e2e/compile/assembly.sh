#!/usr/bin/env bash
# -S gives host assembly that holds the GPU code, so that assembling it gives a whole object.
# shellcheck source=tests/e2e/lib/driver.sh
source "$(dirname "$0")/../lib/driver.sh"

quietly cu -S k.cu
quietly gpucc k.s m.cc -o app
./app
equal "$(sass_targets app)" sm_80
lacks k.s "$TMPDIR"

cu -S k.cu -o - >out
has out '\.nv_fatbin'
