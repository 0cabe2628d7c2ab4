#!/usr/bin/env bash
# -dlink with -cubin, -fatbin or -ptx gives the linked device code alone.
# shellcheck source=tests/e2e/lib/driver.sh
source "$(dirname "$0")/../lib/driver.sh"

write_rdc_sources
gpucc --cuda-gpu-arch=sm_80,sm_90 -dc use.cu def.cu
quietly gpucc -fatbin -dlink use.o def.o
equal "$(sass_targets a_dlink.fatbin)" "sm_80 sm_90"
no readelf -h a_dlink.fatbin 2>/dev/null

quietly gpucc -arch=sm_90 -dlink -cubin use.o def.o
real_nvcc -arch=sm_90 -dlink -cubin use.o def.o -Xnvlink --ignore-host-info -o nvcc.cubin
has_kernel a_dlink.cubin use
equal "$(cuobjdump -sass a_dlink.cubin)" "$(cuobjdump -sass nvcc.cubin)"
refuses 'takes one target' gpucc -dlink -cubin use.o def.o
refuses 'cannot link device code for sm_87' gpucc -arch=sm_87 -dlink -cubin use.o def.o

refuses 'only with link-time optimisation' cu -dlink -ptx use.o def.o
quietly cu -dlto -rdc=true -dlink -ptx use.cu def.cu
has a_dlink.lto.ptx '\.entry _Z3usePi'

gcc -c m.cc
refuses 'no input has relocatable device code' cu -dlink -cubin m.o
