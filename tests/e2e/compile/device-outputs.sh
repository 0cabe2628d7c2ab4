#!/usr/bin/env bash
# PTX, cubin and fatbin outputs get nvcc's default names and hold the kernel.
# shellcheck source=tests/e2e/lib/driver.sh
source "$(dirname "$0")/../lib/driver.sh"

quietly cu --ptx k.cu
has k.ptx '^\.target sm_80'
has k.ptx '\.entry _Z1kPi'
real_nvcc -arch=sm_80 --ptx k.cu -o nvcc.ptx
cmp k.ptx nvcc.ptx
cu --cuda-device-only -S k.cu -o - >stdout.ptx
cmp k.ptx stdout.ptx

quietly cu --cubin k.cu
has_kernel k.cubin k
quietly cu --cuda-device-only -c k.cu -o device.bin
cmp k.cubin device.bin

quietly gpucc --cuda-gpu-arch=sm_80,sm_86 --cuda-include-ptx=sm_86 --fatbin k.cu
equal "$(sass_targets k.fatbin)/$(ptx_targets k.fatbin)" "sm_80 sm_86/sm_86"
no_temporaries
