#!/usr/bin/env bash
# nvcc's own options work among gcc's, as Kokkos mixes them.
# shellcheck source=tests/e2e/lib/driver.sh
source "$(dirname "$0")/../lib/driver.sh"

cat >a.cpp <<'END'
constexpr int one() { return 1; }
template <class F> __global__ void each(F f) { f(); }
void run(float* p) { each<<<1, 1>>>([=] __device__() { int unused; *p = __sinf(*p) / p[one()]; }); }
#ifndef CUDA_API_PER_THREAD_DEFAULT_STREAM
#error --default-stream was lost
#endif
END
quietly gpucc -arch=sm_80 -extended-lambda -Wext-lambda-captures-this -expt-relaxed-constexpr \
  -lineinfo -Xcudafe --diag_suppress=177 -Xcompiler -Wall,-Wno-unused --use_fast_math -t 2 \
  --default-stream per-thread -Werror cross-execution-space-call -fopenmp -pedantic -c a.cpp
cuobjdump -ptx a.o >ptx
has ptx 'div\.approx\.ftz'
has ptx '\.loc'

plan -Xptxas -O1,-v -maxrregcount=32 -Xcuda-ptxas=--warn-on-spills -c k.cu
for word in -O1 -v maxrregcount.32 --warn-on-spills; do has plan "/ptxas .*$word"; done
