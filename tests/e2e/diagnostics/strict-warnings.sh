#!/usr/bin/env bash
# Strict warning options judge the user's code, not the code that nvcc and gpucc generate.
# shellcheck source=tests/e2e/lib/driver.sh
source "$(dirname "$0")/../lib/driver.sh"

strict=(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wcast-qual -Wformat=2 -Werror)
echo 'void run() { k<<<1, 1>>>(nullptr); }' >>k.cu
quietly cu "${strict[@]}" -c k.cu
quietly cu "${strict[@]}" -pedantic-errors -fgpu-rdc -flto k.cu m.cc -o app

echo 'int empty[0];' >zero.cu
exits 1 cu -Wpedantic -Werror -c zero.cu 2>err
has err '^zero.cu:1:.*pedantic'
