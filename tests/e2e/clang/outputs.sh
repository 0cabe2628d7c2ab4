#!/usr/bin/env bash
# The outputs other than an object, with no kernel lost.
# shellcheck source=tests/e2e/lib/test.sh
source "$(dirname "$0")/../lib/test.sh"
# shellcheck source=tests/e2e/lib/clang.sh
source "$repo_dir/tests/e2e/lib/clang.sh"

cu -S k.cu
gcc -c k.s 2>/dev/null || "$clang" -c k.s
equal "$(sass_targets k.o)" sm_80
cu -S -emit-llvm --cuda-device-only k.cu -o k.ll
has k.ll ptx_kernel
cu --cubin k.cu
equal "$(kernels k.cubin)" 'k(int*)'
cu --fatbin k.cu
equal "$(sass_targets k.fatbin)" sm_80
refuses 'one target' cu --cuda-gpu-arch=sm_90 --ptx k.cu

mkdir system
touch host.h 'de vice.h' system/system.h
cat >a.cu <<'CU'
#include <system.h>
#ifdef __CUDA_ARCH__
#include "de vice.h"
int device_pass = __CUDA_ARCH__;
#else
#include "host.h"
int host_pass;
#endif
CU
cu -E -P -MMD -MP -isystem "$PWD/system" a.cu >text
equal "$(grep _pass text | xargs)" 'int host_pass; int device_pass = 800;'
equal "$(tr -d '\n' <a.d)" 'a.o: a.cu \ host.h \ de\ vice.hhost.h:de\ vice.h:'
cu -M -isystem system a.cu >rule
has rule system/system.h
cu -E -v --cuda-host-only -x cuda /dev/null 2>search >/dev/null
has search 'End of search list'

echo '__global__ void k() { int unused; }' >w.cu
cu -Wall -fsyntax-only w.cu 2>err
equal "$(grep -c warning err)" 1
echo '__global__ void k() { nonsense; }' >w.cu
no cu -c w.cu 2>err
has err nonsense
no test -e w.o
no_temporaries

echo '__device__ __managed__ int shared;' >w.cu
refuses __managed__ cu --ptx w.cu
