#!/usr/bin/env bash
# gpucc-nvcc follows nvcc's rules where they differ from gcc's.
# shellcheck source=tests/e2e/lib/driver.sh
source "$(dirname "$0")/../lib/driver.sh"

printf '#ifdef __CUDACC__\n#error taken for CUDA\n#endif\n' >host.cc
quietly gpucc-nvcc -arch=sm_80 -c host.cc

# -x holds for the inputs before it, and -E shows the device side alone.
cp k.cu k.cc
gpucc-nvcc -arch=sm_80 k.cc -x cu --ptx
has k.ptx _Z1kPi
echo 'seen __CUDA_ARCH__' >a.cu
equal "$(gpucc-nvcc -arch=sm_80 -E a.cu | grep ^seen)" "seen 800"

# A comma may be escaped.
echo '__global__ void k(int* p) { *p = (LIST); }' >list.cu
gpucc-nvcc -arch=sm_80 '-DLIST=0*5\,77' --ptx list.cu 2>err
has list.ptx ' 77;'

# -Xcompiler's folders are searched first, wherever they stand.
mkdir first second
echo '#define LIST 88' >first/list.h
echo '#define LIST 99' >second/list.h
gpucc-nvcc -arch=sm_80 -Isecond -Xcompiler -Ifirst -include list.h --ptx list.cu
has list.ptx ' 88;'

mkdir objects
gpucc-nvcc -arch=sm_80 -odir objects --cubin k.cu
has_kernel objects/k.cubin k

write_rdc_sources
gpucc-nvcc -arch=sm_80 -dc use.cu def.cu
gpucc-nvcc -lib def.o -o libdef.a
gpucc-nvcc -arch=sm_80 use.o -L. -ldef -o app
./app
has_kernel app use
