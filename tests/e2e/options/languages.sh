#!/usr/bin/env bash
# Which sources count as CUDA. Objects and libraries never do.
# shellcheck source=tests/e2e/lib/driver.sh
source "$(dirname "$0")/../lib/driver.sh"

is_cuda() { plan -c "$@" && grep -q cudafe plan; }
echo 'int f(void);' >c.c

is_cuda k.cu
is_cuda -x cuda m.cc
is_cuda -xcuda m.cc
is_cuda -x cu m.cc
is_cuda --x=cu m.cc
is_cuda --language=cuda m.cc
is_cuda -x cuda c.c
is_cuda -arch=sm_80 m.cc
is_cuda m.cc -gencode arch=compute_80,code=sm_80

no is_cuda m.cc
no is_cuda --cuda-gpu-arch=sm_80 m.cc
no is_cuda -arch=sm_80 -x c++ m.cc
no is_cuda -arch=sm_80 c.c
no is_cuda -x c++ k.cu
no is_cuda m.cc -x cuda
no is_cuda -x cuda -x none m.cc

cp k.cu kernel.cc
gcc -c m.cc
ar rc libm1.a m.o
quietly cu -x cuda kernel.cc m.o libm1.a -o app
./app
has_kernel app k
