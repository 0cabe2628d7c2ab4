#!/usr/bin/env bash
# Host options on a CUDA compile take effect: none is dropped, cut at a comma or refused.
# shellcheck source=tests/e2e/lib/driver.sh
source "$(dirname "$0")/../lib/driver.sh"

cat >a.cu <<'END'
#if !defined __CUDA_ARCH__ && !(defined __OPTIMIZE_SIZE__ && defined _OPENMP && defined _REENTRANT)
#error a host option was lost
#endif
int add(int* p, int n) { return *p + n; }
END
quietly cu -Os -g -fopenmp -pthread -fsanitize=address,undefined -fvisibility=hidden \
  -ffunction-sections --param max-inline-insns-auto=7 -Wa,--defsym,from_assembler=1 \
  -Xcompiler -fstack-protector-all,-fPIC -c a.cu
readelf -SsW a.o >elf
for sign in debug_info __asan_ __ubsan_ 'HIDDEN .*_Z3addPii' '\.text\._Z3addPii' from_assembler \
  __stack_chk_fail; do
  has elf "$sign"
done

for level in -O -O0 -Og -Ofast; do
  plan $level -c k.cu
  has plan " $level .*c\+\+-cpp-output"
done
quietly cu -Ofast -c k.cu

plan --some-future-option value -fsome-future-flag -c k.cu
has plan ' --some-future-option value -fsome-future-flag .*c\+\+-cpp-output'
