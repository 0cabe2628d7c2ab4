#!/usr/bin/env bash
# Each kind of difference is caught and named. The reference is an nvcc that is given one more option.
# shellcheck source=tests/e2e/lib/compare.sh
source "$(dirname "$0")/../lib/compare.sh"

cat >a.cu <<'END'
__global__ void same(int* p) { *p = 7; }
#ifdef INSTRUCTION
__global__ void scale(float* p) { *p *= 3; }
#else
__global__ void scale(float* p) { *p *= 5; }
#endif
#ifdef KERNEL
__global__ void extra(int* p) { *p = 1; }
#endif
#ifdef DATA
__constant__ int table[] = {1, 2};
#else
__constant__ int table[] = {1, 3};
#endif
#ifdef HOST
int on_host;
#endif
END
entry ../a.cu "$odd_nvcc" -arch=sm_80 -c ../a.cu -o a.o
found() { reported '"; ".join(d["target"] + ": " + d["what"] for d in r["results"][0]["differences"])'; }

nvcc_with 'set -- "$@" -DINSTRUCTION'
compare 1
has "$report" "^$PWD/a.cu: different: sm_80: the code of 'scale\(float\*\)' differs"
has "$report" '^  reference: .* FMUL R[0-9]+, R[0-9]+, 3 '
has "$report" '^  gpucc:     .* FMUL R[0-9]+, R[0-9]+, 5 '
has "$report" "different: compute_80: the code of 'scale\(float\*\)' differs"
has "$report" '^  reference: mul.f32 .*0f40400000;'
has "$report" '^different: +1$'
lacks "$report" same

nvcc_with 'set -- "$@" -DKERNEL'
compare 1 --json
found >list
has list "^sm_80: the code of 'extra\(int\*\)' is missing"
equal "$(reported 'r["different"], r["results"][0]["differences"][0]["function"]')" '1 extra(int*)'

nvcc_with 'set -- "$@" -gencode arch=compute_90,code=sm_90 -DHOST'
compare 1 --json
equal "$(found)" "sm_90: the target is missing; host: the symbol 'on_host' is missing"

nvcc_with 'set -- "$@" -DDATA'
compare 1 --json
found >list
has list "^sm_80: the section '.nv.constant3' differs; compute_80: the text between functions differs"

# A compile that only gpucc fails is a difference too.
printf '#ifndef FIXED\n#error broken\n#endif\n' >>a.cu
nvcc_with 'set -- "$@" -DFIXED'
compare 1
has "$report" 'different: only gpucc fails'
has "$report" '^  gpucc: .*#error broken'
