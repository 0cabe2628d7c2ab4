#!/usr/bin/env bash
# A function that is only named like HIP's does not stop a static link.
# shellcheck source=tests/e2e/lib/test.sh
source "$(dirname "$0")/../lib/test.sh"

echo 'int hipAngle(void); int main(void) { return hipAngle(); }' >m.c
echo 'int hipAngle(void) { return 0; }' >h.c
gpucc -c m.c h.c
gpucc -static m.o h.o -o app
./app
