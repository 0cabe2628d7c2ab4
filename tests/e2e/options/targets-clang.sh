#!/usr/bin/env bash
# clang's target options: a repeated target counts once, later options undo earlier ones, and PTX
# comes only when asked for.
# shellcheck source=tests/e2e/lib/driver.sh
source "$(dirname "$0")/../lib/driver.sh"

cat >list.cu <<'END'
constexpr int list[] = {__CUDA_ARCH_LIST__};
static_assert(sizeof list == 2 * sizeof(int) && list[0] == 800 && list[1] == 900);
__global__ void k(int* p) { *p = 1; }
END
gpucc --cuda-gpu-arch=sm_90 --offload-arch=sm_80 --cuda-gpu-arch=sm_90 -c list.cu
equal "$(sass_targets list.o)/$(ptx_targets list.o)" "sm_80 sm_90/"

gpucc --offload-arch=sm_80,sm_86 --no-cuda-gpu-arch=sm_86 --cuda-include-ptx=sm_90 -c list.cu
equal "$(sass_targets list.o)/$(ptx_targets list.o)" "sm_80/sm_90"

both=(--cuda-gpu-arch sm_80 --cuda-gpu-arch sm_90)
equal "$(planned_images "${both[@]}")" "elf:80 elf:90"
equal "$(planned_images --cuda-gpu-arch=compute_80)" "ptx:80"
equal "$(planned_images --cuda-include-ptx=all "${both[@]}")" "elf:80 elf:90 ptx:80 ptx:90"
equal "$(planned_images "${both[@]}" --cuda-include-ptx=all --no-cuda-include-ptx=sm_80)" \
  "elf:80 elf:90 ptx:90"
equal "$(planned_images "${both[@]}" --cuda-include-ptx=sm_80 --no-cuda-include-ptx=all)" \
  "elf:80 elf:90"
equal "$(planned_images "${both[@]}" --no-cuda-gpu-arch=all --cuda-gpu-arch=sm_86)" "elf:86"
equal "$(planned_images -arch=sm_80 --no-cuda-include-ptx=all)" "elf:80"
