#!/usr/bin/env bash
# A thin archive may refer to objects, to other thin archives and into ordinary ones.
# shellcheck source=tests/e2e/lib/driver.sh
source "$(dirname "$0")/../lib/driver.sh"

write_rdc_sources
cu -fgpu-rdc -c use.cu def.cu k.cu
mkdir inner outer
ar rc inner/plain.a k.o def.o
ar rcT outer/thin.a inner/plain.a
ar rcT twice.a outer/thin.a use.o
quietly gpucc use.o outer/thin.a -o app
equal "$(kernels app | grep -F '(int*)')" 'use(int*)'
(cd inner && quietly gpucc ../twice.a -o ../app)
has_kernel app use

gpucc --cuda-gpu-arch=sm_90 -fgpu-rdc -c use.cu
refuses 'no target in common' gpucc use.o outer/thin.a
has err 'outer/thin.a\(../inner/plain.a\(def.o\)\)'
