#!/usr/bin/env bash
# Which GPUs can run a file, the order of its kernels, what a change did, and what is refused.
# shellcheck source=tests/e2e/lib/driver.sh
source "$(dirname "$0")/../lib/driver.sh"

# usage: says FILE REGEX...
says() {
  local pattern
  gpucc inspect "$1" >listed
  for pattern in "${@:2}"; do has listed "$pattern"; done
}

gpucc -arch=sm_86 -c k.cu
says k.o 'natively on +sm_86 sm_89$' 'through PTX on +sm_87 sm_90 sm_100 .* and later GPUs$'
gpucc -arch=compute_90 --fatbin k.cu
says k.fatbin 'through PTX on +sm_90 sm_100'
lacks listed natively
echo '__global__ void hopper() {}' >h.cu
gpucc -gencode=arch=compute_90a,code=sm_90a -c h.cu
says h.o 'natively on +sm_90$'
lacks listed PTX
ar rc k.a k.o h.o
says k.a 'through PTX on +sm_90$' 'only in part on +sm_86 sm_87 sm_89 sm_100' 'lack of +k\.a\(h\.o\)$'

# nvcc's link adds code for its default target, with no kernels in it.
real_nvcc h.o m.cc -o app
says app 'natively on +sm_90$'
lacks listed 'in part'
gpucc -c m.cc
says m.o 'has no CUDA kernels'

kernels_with() {
  cat >s.cu <<END
namespace { __global__ void a(int* p) { __shared__ int s[$1]; s[*p] = 1; __syncthreads(); *p = s[1]; } }
__global__ void b(int* p) { __shared__ int s[50]; s[*p] = 1; __syncthreads(); *p = s[1]; }
__global__ void $2() {}
void launch() { a<<<1, 1>>>(nullptr); }
END
  cu -c s.cu -o "$2.o"
}
kernels_with 10 old
kernels_with 20 new_one
equal "$(gpucc inspect --sort shared old.o | awk '/^  sm_/ { print $4 }' | xargs)" "200 40 0"
gpucc inspect --diff old.o new_one.o >changes
has changes ' 40 -> 80 .*::a\(int\*\)$'
has changes 'removed: old\(\)$'
has changes 'added: new_one\(\)$'
lacks changes ' b\('
has <(gpucc inspect --diff --json old.o new_one.o | python3 -m json.tool) '"before": null'

refuses "'k.cu' is no 64-bit object" gpucc inspect k.cu
refuses "cannot .* 'missing.o'" gpucc inspect missing.o
head -c 100 k.fatbin >cut.fatbin
refuses 'is damaged' gpucc inspect cut.fatbin
head -c 3000 k.o >cut.o
refuses 'is damaged' gpucc inspect cut.o
head -c -1000 k.a >cut.a
refuses 'is damaged' gpucc inspect cut.a
ar rcT thin.a h.o
says thin.a 'hopper\(\)  in h.o$'
rm h.o
refuses 'lacks a member' gpucc inspect thin.a
refuses "cannot sort by 'size'" gpucc inspect --sort=size k.o
refuses 'takes two files' gpucc inspect --diff k.o
refuses 'one of the files' gpucc inspect k.o -o k.o
