#!/usr/bin/env bash
# An error from one step says which source and target it was compiling.
# shellcheck source=tests/e2e/lib/driver.sh
source "$(dirname "$0")/../lib/driver.sh"

cat >a.cu <<'END'
__global__ void g(int* p) {
#if __CUDA_ARCH__ == 860 && defined(FRONT_END)
  *p = undeclared;
#elif __CUDA_ARCH__ == 860
  asm("no_such_instruction;");
#endif
}
END
no cu --cuda-gpu-arch=sm_86 -DFRONT_END -c a.cu 2>err
has err "^gpucc: note: that was cicc compute_86 for 'a.cu'"
# ptxas itself names only its temporary input.
no cu --cuda-gpu-arch=sm_86 -c a.cu 2>err
has err "^gpucc: note: that was ptxas sm_86 for 'a.cu'"
