#!/usr/bin/env bash
# The archs setting takes gpucc's, CMake's and PyTorch's lists, and yields to targets on the line.
# shellcheck source=tests/e2e/lib/driver.sh
source "$(dirname "$0")/../lib/driver.sh"

archs() { GPUCC_ARCHS=$1 planned_images "${@:2}"; }
equal "$(archs sm_80,sm_90a)" "elf:80 elf:90a"
equal "$(archs '80-real;90')" "elf:80 elf:90 ptx:90"
equal "$(archs '80-virtual;90a-real')" "elf:90a ptx:80"
equal "$(archs '8.0 9.0+PTX')" "elf:80 elf:90 ptx:90"
equal "$(archs '8.6;10.0')" "elf:86 elf:100"
equal "$(archs sm_90 --cuda-gpu-arch=sm_80)" "elf:80"
equal "$(archs sm_90 -arch=compute_80)" "ptx:80"

# Options that only adjust a list act on the setting's.
equal "$(archs sm_80,sm_90 --no-cuda-gpu-arch=sm_80)" "elf:90"
equal "$(archs sm_90 --cuda-include-ptx=all)" "elf:90 ptx:90"
equal "$(archs 90 --no-cuda-include-ptx=all)" "elf:90"
