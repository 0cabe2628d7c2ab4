#!/usr/bin/env bash
# The module id survives a kernel edit, a new target, and options that do not change the code.
# shellcheck source=tests/e2e/lib/driver.sh
source "$(dirname "$0")/../lib/driver.sh"

module_id() { cu -fgpu-rdc -c "$@" a.cu && nm a.o | grep -oE 'RegisterLinkedBinary\w+'; }
echo '__global__ void k(int* p) { *p = 1; } void run() { k<<<1, 1>>>(nullptr); }' >a.cu
first=$(module_id)
sed -i 's/= 1/= 2/' a.cu
equal "$(module_id --cuda-gpu-arch=sm_90 -Wall -MD -DOTHER --gpucc-jobs=1)" "$first"
echo '__global__ void renamed() {}' >a.cu
other=$(module_id)
[[ $other != "$first" ]]
