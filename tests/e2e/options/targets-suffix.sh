#!/usr/bin/env bash
# The a and f suffixes reach the device passes and the binary.
# shellcheck source=tests/e2e/lib/driver.sh
source "$(dirname "$0")/../lib/driver.sh"

cat >suffix.cu <<'END'
#if __CUDA_ARCH__ == 900 && !defined __CUDA_ARCH_FEAT_SM90_ALL
#error 90a became 90
#endif
#if __CUDA_ARCH__ == 1000 && (__CUDA_ARCH_FAMILY_SPECIFIC__ != 1000 || __CUDA_ARCH_SPECIFIC__)
#error 100f became another target
#endif
__global__ void k(int* p) { *p = 1; }
END
gpucc --cuda-gpu-arch=sm_90a,sm_100f --cuda-include-ptx=all -c suffix.cu
equal "$(ptx_targets suffix.o)" "sm_90a sm_100f"
sass_targets suffix.o >machine
has machine '^sm_90a sm_100f?$'

equal "$(planned_images --cuda-gpu-arch=sm_90,sm_90a)" "elf:90 elf:90a"
