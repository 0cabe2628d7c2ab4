#!/usr/bin/env bash
# A compile that fails under nvcc fails under gpucc-nvcc, with the same message.
# shellcheck source=tests/e2e/lib/driver.sh
source "$(dirname "$0")/../lib/driver.sh"

echo '__global__ void k() { undeclared(); }' >bad.cu
no real_nvcc -arch=sm_80 -c bad.cu 2>expected
no gpucc-nvcc -arch=sm_80 -c bad.cu 2>err
diff expected err
test ! -e bad.o

echo '__global__ void k() { int unused; }' >warns.cu
no gpucc-nvcc -Werror all-warnings --ptx warns.cu 2>err
has err 'error.*unused'
no gpucc-nvcc -arch=sm_30 -c k.cu 2>err
has err '_30'
no_temporaries
