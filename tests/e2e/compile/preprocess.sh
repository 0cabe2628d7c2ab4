#!/usr/bin/env bash
# -E prints the host pass and then each device pass, or one side when asked.
# shellcheck source=tests/e2e/lib/driver.sh
source "$(dirname "$0")/../lib/driver.sh"

cat >a.cu <<'END'
#ifdef __CUDA_ARCH__
seen __CUDA_ARCH__ N
#else
seen host N
#endif
END
passes() { gpucc --cuda-gpu-arch=sm_80,sm_90 -DN=3 -E "$@" | sed -n 's/^seen //p' | xargs; }
equal "$(passes a.cu)" "host 3 800 3 900 3"
equal "$(passes --cuda-host-only -c a.cu)" "host 3"
equal "$(passes --cuda-device-only -x cuda - <a.cu)" "800 3 900 3"

quietly cu -DN=4 -E a.cu -o a.ii
has a.ii '^seen 800 4'
has a.ii '^# [0-9]+ "a.cu"'
lacks a.ii "$TMPDIR"

cu -E -P --cuda-host-only a.cu >out
lacks out '^# [0-9]'
cu -E -dM --cuda-device-only -x cuda /dev/null >out
has out '^#define __CUDA_ARCH__ 800'
equal "$(files .)" "a.cu a.ii k.cu m.cc out"
