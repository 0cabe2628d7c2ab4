#!/usr/bin/env bash
# native is the GPU of this machine. Without one it is an error, but nvcc's spelling keeps nvcc's
# warning.
# shellcheck source=tests/e2e/lib/driver.sh
source "$(dirname "$0")/../lib/driver.sh"

if has_gpu; then
  expected=$(nvidia-smi --query-gpu=compute_cap --format=csv,noheader | tr -d . | sort -uV)
  gpucc --cuda-gpu-arch=native -c k.cu
  equal "$(sass_targets k.o | sed s/sm_//g)" "$(xargs <<<"$expected")"
else
  refuses 'native' cu --cuda-gpu-arch=native -c k.cu
  has err '^hint: '
  gpucc -arch=native -c k.cu 2>err
  equal "$(count err 'warning.*native')" 1
  has_kernel k.o k
fi
