#!/usr/bin/env bash
# The module id survives an edit, a new target, and options that do not change the code.
# shellcheck source=tests/e2e/lib/driver.sh
source "$(dirname "$0")/../lib/driver.sh"

module_id() { cu --ptx "$@" a.cu && grep -oE -m1 '_GLOBAL__N_\w+' a.ptx; }
echo 'namespace { __global__ void k() {} } void run() { k<<<1, 1>>>(); }' >a.cu
first=$(module_id)
echo 'int added;' >>a.cu
equal "$(module_id --no-cuda-gpu-arch=all --cuda-gpu-arch=sm_90 -Wall -MD --gpucc-jobs=1)" "$first"
other=$(module_id -DOTHER)
[[ $other != "$first" ]]
