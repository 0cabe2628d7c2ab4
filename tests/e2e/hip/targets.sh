#!/usr/bin/env bash
# HIP takes AMD's targets from the line or the settings, and never guesses one.
# shellcheck source=tests/e2e/lib/test.sh
source "$(dirname "$0")/../lib/test.sh"
# shellcheck source=tests/e2e/lib/hip.sh
source "$repo_dir/tests/e2e/lib/hip.sh"

targets() { gpucc -### -c "$@" 2>&1 | sed -nE 's/^# [^ ]* clang ([a-z0-9_+-]+).*/\1/p' | xargs; }
equal "$(targets k.hip --offload-arch=gfx906,gfx90a:xnack- --amdgpu-target=gfx90a:xnack+ --no-offload-arch=gfx906)" \
  "gfx90a+xnack gfx90a-xnack"
equal "$(targets -x rocm m.cc --gpucc-archs='sm_80;gfx1030')" gfx1030
equal "$(targets -x hip k.cu --offload-arch=sm_80,gfx906)" gfx906

[[ -e /dev/kfd ]] || refuses 'no AMD target' gpucc -c k.hip
refuses 'no AMD target' gpucc -c k.hip --offload-arch=sm_80
refuses "'vega' is not a HIP target" gpucc -c k.hip --offload-arch=vega
refuses 'rejects the options' gpucc -c k.hip --offload-arch=gfx1
refuses "'gfx906' is not a CUDA target" gpucc -c k.cu --offload-arch=gfx906
refuses "HIP has no equivalent of '-maxrregcount=8'" gpucc -c k.hip --offload-arch=gfx906 -maxrregcount=8
refuses "no ROCm in 'nowhere'" gpucc -c k.hip --offload-arch=gfx906 --rocm-path=nowhere

gpucc --offload-arch=gfx906 -munsafe-fp-atomics -fhip-new-launch-api --rocm-path=/usr -c m.cc
gpucc --offload-arch=gfx906 --cuda-device-only -S k.hip
has k.s s_endpgm
