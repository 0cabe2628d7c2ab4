#!/usr/bin/env bash
# A message that every pass gives appears once, whole. One that only one target gives is kept.
# shellcheck source=tests/e2e/lib/driver.sh
source "$(dirname "$0")/../lib/driver.sh"

echo '#warning from the header' >h.h
cat >a.cu <<'END'
#include "h.h"
__global__ void k() { int never_used; }
#if __CUDA_ARCH__ == 900
#warning only for 90
#endif
END
gpucc --cuda-gpu-arch=sm_80,sm_90 -Xptxas -v -c a.cu >out 2>err
equal "$(cat out)" ""
equal "$(count err 'warning: #warning from the header')" 1
equal "$(grep -B1 'warning: #warning from' err | head -n 1)" "In file included from a.cu:1:"
equal "$(count err 'warning: #warning only for 90')" 1
equal "$(count err '^a.cu\(2\): warning.*never_used')" 1
equal "$(count err '^Remark')" 1
equal "$(count err 'Compiling entry function')" 2
lacks err "$TMPDIR"

echo '__global__ void k() { undeclared(); }' >bad.cu
exits 1 gpucc --cuda-gpu-arch=sm_80,sm_90 --gpucc-jobs=4 -c bad.cu 2>err
equal "$(count err '^bad.cu\(1\): error')" 1
equal "$(count err 'error detected')" 1
lacks err "$TMPDIR"
