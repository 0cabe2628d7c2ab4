#!/usr/bin/env bash
# -march reaches the host side, and nvcc's front ends cope with what it turns on.
# shellcheck source=tests/e2e/lib/driver.sh
source "$(dirname "$0")/../lib/driver.sh"

[[ $(uname -m) == x86_64 ]] || skip "it uses x86 options"
cat >a.cu <<'END'
#ifndef __CUDA_ARCH__
#include <immintrin.h>
__m256i sum(__m256i a, __m256i b) { return _mm256_add_epi32(a, b); }
#endif
END
quietly cu -O1 -march=haswell -c a.cu
objdump -d a.o >code
has code 'vpaddd.*ymm'
