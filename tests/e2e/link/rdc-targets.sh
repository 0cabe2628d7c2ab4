#!/usr/bin/env bash
# The device link takes its targets from the objects, and says so when they disagree.
# shellcheck source=tests/e2e/lib/driver.sh
source "$(dirname "$0")/../lib/driver.sh"

write_rdc_sources
gpucc --cuda-gpu-arch=sm_80,sm_90a -fgpu-rdc -c use.cu def.cu
quietly gpucc use.o def.o -o app
equal "$(sass_targets app)" "sm_80 sm_90a"
gpucc -arch=sm_75 use.o def.o -o app
equal "$(sass_targets app)" "sm_80 sm_90a"

cu -fgpu-rdc -c def.cu -o def80.o
gpucc use.o def80.o -o app 2>err
has err '^gpucc: warning: .*sm_90a.*def80.o'
equal "$(sass_targets app)" sm_80

gpucc --cuda-gpu-arch=sm_75 -fgpu-rdc -c def.cu -o def75.o
refuses 'no target in common' gpucc use.o def75.o -o broken
has err 'def75.o.*sm_75'
test ! -e broken

gpucc --cuda-gpu-arch=compute_75 -fgpu-rdc -c def.cu -o ptx.o
quietly gpucc use.o ptx.o -o app
equal "$(sass_targets app)" "sm_80 sm_90a"

# Code that is not relocatable keeps its own targets.
gpucc --cuda-gpu-arch=sm_86 -c k.cu
quietly gpucc use.o k.o def.o -o app
./app
equal "$(sass_targets app)" "sm_80 sm_86 sm_90a"
