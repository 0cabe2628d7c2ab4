#!/usr/bin/env bash
# Where gpucc cannot run the steps itself, nvcc runs whole, with the same options in force.
# shellcheck source=tests/e2e/lib/driver.sh
source "$(dirname "$0")/../lib/driver.sh"

cu --time=times.csv --gpucc-explain=1 -c k.cu 2>err
has err 'nvcc runs whole: .*--time'
has times.csv cicc
equal "$(sass_targets k.o)/$(ptx_targets k.o)" sm_80/

use_future_nvcc
touch device.h
cat >a.cu <<'END'
#ifdef __CUDA_ARCH__
#include "device.h"
#endif
__global__ void g() {}
bool less(int a, unsigned b) { return a < b; }
END
cu --gpucc-explain=1 -Wall -fstack-usage -MMD -x cuda -c - -o a.o <a.cu 2>err
has err 'nvcc runs whole: .*future-tool'
has err 'sign-compare'
has a.su less
has a.d device.h
has_kernel a.o g

echo '__global__ void g() { undeclared(); }' >bad.cu
exits 1 cu -c bad.cu 2>err
has err '^bad.cu\(1\): error'
lacks err "$TMPDIR"

# Preprocessing needs none of the steps that gpucc does not know.
cu -MM a.cu >out
has out device.h
no_temporaries
