#!/usr/bin/env bash
# Under the name of XLA's wrapper, gpucc takes that toolchain's lines and variables, with a toolkit
# that is one repository for each component.
# shellcheck source=tests/e2e/lib/toolkit.sh
source "$(dirname "$0")/../lib/toolkit.sh"
# shellcheck source=tests/e2e/lib/sass.sh
source "$repo_dir/tests/e2e/lib/sass.sh"

# As in a sandbox, every file is a link, and nvcc has no headers beside it.
nvcc=external/cuda_nvcc
mkdir -p $nvcc/bin external/cuda_cudart
ln -s "$real_bin"/{nvcc,cudafe++,ptxas,fatbinary} $nvcc/bin
ln -s "$real_root/nvvm" $nvcc
cat >$nvcc/bin/nvcc.profile <<'END'
TOP = $(_HERE_)/..
CICC_PATH = $(TOP)/nvvm/bin
NVVMIR_LIBRARY_DIR = $(TOP)/nvvm/libdevice
PATH += $(CICC_PATH):$(_HERE_):
INCLUDES += "-I$(TOP)/include" $(_SPACE_)
END
cp -rs "$real_include/" external/cuda_cudart/include
ln -s "$GPUCC" crosstool_wrapper_driver_is_not_gcc
printf '#!/bin/sh\necho "$@" >last-line\nexec gcc -DPICKED=from_gcc_path "$@"\n' >host
chmod +x host

wrapper() {
  PWD=/proc/self/cwd GCC_PATH=./host NVCC_PATH=$nvcc/bin/nvcc GPUCC_CACHE=0 ./crosstool_wrapper_driver_is_not_gcc \
    -nocudainc --cuda-path=$nvcc -fno-canonical-system-headers "$@"
}
cat >a.cu.cc <<'END'
#include <beside.h>
#ifndef _FORCE_INLINES
#error
#endif
int PICKED;
constexpr int One() { return 1; }
template <class F> __global__ void apply(F f) { f(); }
void lambda(int* p) { apply<<<1, 1>>>([=] __device__() { *p = One(); }); }
template <class T> __global__ void k(T* p) { *p = 1; }
template __global__ void k<int>(int*);
int* address() { return &PICKED; }
END
touch beside.h
wrapper '-isystem external/cuda_cudart/include' -MD -MF a.d -frandom-seed=a.o -fPIE -O2 -std=c++17 -x cuda '' \
  --no-cuda-include-ptx=all --cuda-gpu-arch=sm_80 --cuda-include-ptx=sm_90 --cuda-gpu-arch=sm_90 \
  -Xcuda-fatbinary=--compress-all --gpucc-strict=1 -c a.cu.cc -o a.o
equal "$(sass_targets a.o)/$(ptx_targets a.o)" "sm_80 sm_90/sm_90"
has <(nm a.o) ' from_gcc_path$'
has <(readelf -sW a.o) '(WEAK|GLOBAL) +DEFAULT.* _Z1kIiEvPT_$'
has a.d 'external/cuda_cudart/include/cuda_runtime.h'
lacks a.d "$test_dir"
g++ -shared a.o -o a.so

real_nvcc -x cu -I. -D_FORCE_INLINES --extended-lambda --expt-relaxed-constexpr -O2 \
  -gencode=arch=compute_{80\,code=sm_80,90\,code=sm_90} -c a.cu.cc -o theirs.o
diff <(sass_by_kernel a.o) <(sass_by_kernel theirs.o)

# Other lines reach the host compiler with nothing added.
wrapper '-isystem external/cuda_cudart/include' -c m.cc -o m.o
equal "$(cat last-line)" "-fno-canonical-system-headers -isystem external/cuda_cudart/include -c m.cc -o m.o"
printf '%s\n' -shared m.o a.o -o all.so >parameters
wrapper @parameters
equal "$(cat last-line)" "-fno-canonical-system-headers -shared m.o a.o -o all.so"

rm $nvcc/bin/nvcc
refuses "'$nvcc/bin/nvcc' is not a working nvcc" wrapper -x cuda -c a.cu.cc -o a.o
