#!/usr/bin/env bash
# The lines that build systems write are planned, give nvcc's machine code, and hit the second time.
# shellcheck source=tests/e2e/lib/driver.sh
source "$(dirname "$0")/../lib/driver.sh"

export GPUCC_STRICT=1
mkdir out
echo '__global__ void k(int* p, char* c) { *p = *c; }' >a.cu
sleep 1 # A file that is newer than this cannot give a full hit.
code() { cuobjdump -sass "$1" | grep -E '^\s+/\*'; }

# usage: cached OUTPUT ARGUMENT...
cached() {
  gpucc-nvcc -arch=sm_80 "${@:2}"
  rm "$1"
  gpucc-nvcc -arch=sm_80 --gpucc-explain=1 "${@:2}" 2>why
  has why ': full hit$'
  test -s "$1"
}
as_nvcc() {
  real_nvcc -arch=sm_80 "${@:2}"
  code "$1" >expected
  cached "$@"
  code "$1" | diff expected -
}

# nvcc asks the host compiler whether char is signed, but without -Xcompiler's options.
as_nvcc a.o -Xcompiler -funsigned-char -Xcompiler='-std=c++17 -fPIC' --machine 64 --jobserver -c a.cu
as_nvcc out/a.o -odir out -forward-unknown-to-host-compiler --sysroot=/ -Wa,--noexecstack -c a.cu
# An MPI wrapper adds its link options to compiles too.
cached a.o --forward-unknown-to-host-compiler -ccbin=g++ -MMD -MP -x cu -dc a.cu -o a.o -pthread \
  -Wl,-rpath -Wl,/opt/mpi/lib -L/opt/mpi/lib -lmpi
has a.d a.cu
cached a.optixir -MD -MF optix.d -optix-ir a.cu -o a.optixir
has optix.d a.cu

# CMake's FindCUDA lists dependencies first, and quotes each host option.
find_cuda=(-m64 -ccbin "$(command -v cc)" -Xcompiler ',"-fPIC","-O2"' -DNVCC)
gpucc-nvcc -M -D__CUDACC__ a.cu -o a.depend "${find_cuda[@]}"
has a.depend cuda_runtime.h
as_nvcc a.o a.cu -c -o a.o "${find_cuda[@]}"

touch mine.h
echo '#include "mine.h"' >b.cu
gpucc-nvcc -MM b.cu >b.rule
has b.rule mine.h
lacks b.rule /usr/include/stdio.h

for _ in 1 2; do
  rm -f a.gcno
  gpucc-nvcc -arch=sm_80 -forward-unknown-to-host-compiler --coverage -c a.cu -o a.o
  test -s a.gcno
done
