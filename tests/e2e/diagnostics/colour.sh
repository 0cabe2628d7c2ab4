#!/usr/bin/env bash
# Messages are coloured on a terminal, and only there, unless an option says otherwise.
# shellcheck source=tests/e2e/lib/driver.sh
source "$(dirname "$0")/../lib/driver.sh"

needs_program script
unset NO_COLOR GCC_COLORS
export TERM=xterm
cat >a.cu <<'END'
#warning from the preprocessor
__global__ void k() { int from_front_end; }
bool less(int a, unsigned b) { return a < b; }
END
on_terminal() { script -qec "${GPUCC@Q} --cuda-gpu-arch=sm_80 $*" /dev/null </dev/null >out; }
colour=$'\e\\[[0-9;]+m'

on_terminal -Wall -c a.cu
equal "$(count out "$colour.*warning: .*from the preprocessor")" 1
equal "$(count out "$colour.*warning.*from_front_end")" 1
has out "$colour.*sign-compare"

cu -Wall -c a.cu 2>out
has out sign-compare
lacks out "$colour"
on_terminal -fdiagnostics-color=never -Wall -c a.cu
has out from_front_end
lacks out "$colour"
TERM=dumb on_terminal -E a.cu -o a.ii
has out 'from the preprocessor'
lacks out "$colour"

cu -fdiagnostics-color=always -E a.cu -o a.ii 2>out
has out "$colour"
