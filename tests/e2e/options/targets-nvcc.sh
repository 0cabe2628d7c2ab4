#!/usr/bin/env bash
# nvcc's target options keep nvcc's meaning, and with none the toolkit chooses.
# shellcheck source=tests/e2e/lib/driver.sh
source "$(dirname "$0")/../lib/driver.sh"

while read -ra options; do
  real_nvcc --dryrun "${options[@]}" -c k.cu 2>listing
  expected=$(images listing)
  equal "${options[*]}: $(planned_images "${options[@]}")" "${options[*]}: $expected"
done <<'END'

-arch=sm_80
-arch sm_90a
-arch=sm_100f
-arch=compute_80
-arch=sm_80 -arch=sm_86
-arch=all
-arch=all-major
--gpu-architecture=compute_80 --gpu-code=sm_80,sm_86,compute_80
-gencode arch=compute_80,code=sm_86 -gencode=arch=compute_90,code=compute_90
--generate-code=arch=compute_80,code=[compute_80,sm_80]
-gencode=arch=compute_80,code="sm_80,compute_80"
-gencode code=sm_80,arch=compute_80
-arch=sm_80 -gencode arch=compute_90,code=sm_90
-dc -gencode arch=compute_80,code=[sm_80,lto_80]
END

gpucc -gencode arch=compute_80,code=sm_86 -gencode arch=compute_90,code=compute_90 -c k.cu
equal "$(sass_targets k.o)/$(ptx_targets k.o)" "sm_86/sm_90"

gpucc -c k.cu
real_nvcc -c k.cu -o nvcc.o
has_kernel k.o k
equal "$(sass_targets k.o)/$(ptx_targets k.o)" "$(sass_targets nvcc.o)/$(ptx_targets nvcc.o)"
