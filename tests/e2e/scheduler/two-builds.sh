#!/usr/bin/env bash
# make's -j bounds one build, not the machine: two builds with -j1 compile at the same time.
# shellcheck source=tests/e2e/lib/driver.sh
source "$(dirname "$0")/../lib/driver.sh"

(($(nproc) > 1)) || skip "it needs two cores"
# Each build's preprocessor waits until it has seen the other's.
write_script compiler <<'END'
if [[ " $* " == *cuda_runtime.h* ]]; then
  touch "$BUILD.started"
  timeout 60 bash -c 'until [[ -e a.started && -e b.started ]]; do sleep 0.05; done' || exit
fi
exec g++ "$@"
END
# shellcheck disable=SC2016
printf 'all:\n\t"$(GPUCC)" -ccbin ./compiler --ptx k.cu -o $(BUILD).ptx\n' >Makefile
BUILD=a make -s -j1 &
BUILD=b make -s -j1
wait $!
has a.ptx '\.entry'
