#!/usr/bin/env bash
# all and all-major stand for the targets that nvcc takes them for.
# shellcheck source=tests/e2e/lib/driver.sh
source "$(dirname "$0")/../lib/driver.sh"

for set in all all-major; do
  real_nvcc --dryrun -arch=$set -c k.cu 2>$set.listing
  expected=$(images $set.listing)
  equal "$(planned_images --cuda-gpu-arch=$set)" "$expected"
  equal "$(planned_images --gpucc-archs=$set)" "$expected"
done

gpucc --cuda-gpu-arch=all-major -c k.cu
expected=$(images all-major.listing | grep -oE 'elf:\w+' | sed s/elf:/sm_/ | xargs)
equal "$(sass_targets k.o)" "$expected"

planned_images --cuda-gpu-arch=all --no-cuda-gpu-arch=sm_86 >rest
has rest elf:89
lacks rest elf:86
