#!/usr/bin/env bash
# nvcc's options are translated for clang, or refused by name.
# shellcheck source=tests/e2e/lib/test.sh
source "$(dirname "$0")/../lib/test.sh"
# shellcheck source=tests/e2e/lib/clang.sh
source "$repo_dir/tests/e2e/lib/clang.sh"

plan() { cu -### -c k.cu "$@" 2>plan; }

plan --extended-lambda --expt-relaxed-constexpr -maxrregcount=40 -Xptxas -dlcm=cg,-v -Xfatbin -compress-all \
  -Xcudafe --diag_suppress=177 -Werror all-warnings -fno-canonical-system-headers -Wno-maybe-uninitialized
has plan 'ptxas .* --maxrregcount=40 -dlcm=cg -v'
has plan 'fatbinary .* -compress-all'
has plan ' -cc1 .* -Werror '

plan -O1 -Xcompiler -ffast-math,-funsigned-char
lacks plan '-cc1 -triple nvptx.* -ffast-math'
has plan '-cc1 -triple nvptx.* -fno-signed-char'
has plan '-aux-triple nvptx.* -ffast-math'

plan -Xarch_device -DONLY_DEVICE -fcuda-short-ptr --cuda-feature=+ptx80
has plan '-cc1 -triple nvptx.*ONLY_DEVICE'
lacks plan '-aux-triple nvptx.*ONLY_DEVICE'
has plan 'nvptx-short-ptr'

for option in --restrict -ewp --static-global-template-stub=true -nvcc_options=novel -Xcicc=-O1; do
  refuses "clang has no equivalent of '.*${option##*[-=]}" cu -c k.cu "$option"
done
refuses 'needs nvcc' cu -c k.cu -dlto
refuses "rejects the options for 'k.cu'" cu -c k.cu -fno-such-option
has err no-such-option
refuses "cannot find 'clang-0'" cu --gpucc-cuda-compiler=clang-0 -c k.cu
refuses "nvcc has no equivalent of '-fcuda-short-ptr'" cu --gpucc-cuda-compiler=nvcc -c k.cu -fcuda-short-ptr

cat >f.cu <<'CU'
__global__ void f(float* p) { p[0] = p[1] / p[2] + sqrtf(p[3]); p[4] = p[5] * p[6] + p[7]; }
void launch() { f<<<1, 1>>>(nullptr); }
CU
cu -O2 --ptx f.cu --prec-sqrt=true -lineinfo
has f.ptx 'div\.rn\.f32'
has f.ptx 'sqrt\.rn\.f32'
has f.ptx 'fma\.rn'
has f.ptx '\.loc'
cu -O2 --ptx f.cu --use_fast_math --fmad=false
has f.ptx 'div\.approx\.ftz'
has f.ptx 'sqrt\.approx\.ftz'
lacks f.ptx 'fma\.rn'
cu -c f.cu --default-stream per-thread -G
nm f.o >symbols
has symbols cudaLaunchKernel_ptsz
cuobjdump -elf f.o >sections
has sections debug_info

plan -G -lineinfo -Xarch_host -DONLY_HOST --gpucc-host-compiler='g++ -D_GLIBCXX_USE_CXX11_ABI=0'
has plan 'ptxas .* -g '
lacks plan '-cc1 -triple nvptx.*ONLY_HOST'
has plan '-aux-triple nvptx.*ONLY_HOST'
equal "$(grep -c -- '-cc1 .*_GLIBCXX_USE_CXX11_ABI=0' plan)" 2

ln -s "$cuda_bin/ptxas" assembler
plan --ptxas-path="$PWD/assembler"
has plan 'fatbinary .*kind=elf,sm=80'
