#!/usr/bin/env bash
# The same command gives the same bytes: no temporary name, process id or random number gets in.
# shellcheck source=tests/e2e/lib/driver.sh
source "$(dirname "$0")/../lib/driver.sh"

export GPUCC_CACHE=0
cat >a.cu <<'END'
namespace { __device__ int hidden; }
static __global__ void k(int* p) { *p = hidden; }
int main(int argc, char**) { if (argc > 1) k<<<1, 1>>>(nullptr); }
END
twice() {
  GPUCC_JOBS=1 cu "$@" a.cu -o result
  mv result first
  GPUCC_JOBS=4 cu "$@" a.cu -o result
  cmp first result || fail "other bytes with $*"
  lacks result "$TMPDIR|tmpxft"
}
twice -c
twice -c -g -G
twice -c -O2 -g -lineinfo -flto
twice -fgpu-rdc -g
