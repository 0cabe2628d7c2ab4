#!/usr/bin/env bash
# Each kernel's resources are those that ptxas and cuobjdump give, however the code is packed.
# shellcheck source=tests/e2e/lib/driver.sh
source "$(dirname "$0")/../lib/driver.sh"

cat >a.cu <<'END'
__device__ __noinline__ int pick(int* p, int n) { volatile int a[20]; for (int i = 0; i < 20; ++i) a[i] = p[i]; return a[n]; }
template <int N> __global__ void fixed(int* p) { __shared__ int s[N]; s[threadIdx.x] = *p; __syncthreads(); *p = s[p[1]] + pick(p, p[2]); }
template __global__ void fixed<100>(int*);
extern "C" __global__ void dynamic(int* p) { extern __shared__ int d[]; d[*p] = 1; __syncthreads(); *p = d[1]; }
namespace { __global__ void hidden() {} }
void launch() { hidden<<<1, 1>>>(); }
END
agrees() { python3 "$repo_dir/tests/e2e/inspect/agrees.py" "$GPUCC" "$@"; }

for target in 80 90a 120; do targets+=("-gencode=arch=compute_$target,code=sm_$target"); done
real_nvcc -c a.cu -Xptxas=-v "${targets[@]}" 2>said
agrees a.o said
gpucc inspect a.o >listed
has listed '^  sm_90a +[0-9]+ +80 +400 +[0-9]+  void fixed<100>\(int\*\)$'
has listed '  \(anonymous namespace\)::hidden\(\)$'

# The code's size is that of its instructions, of 16 bytes each.
real_nvcc -cubin -arch=sm_90a a.cu
gpucc inspect a.cubin >listed
has listed "^  sm_90a .* $((16 * $(cuobjdump -sass -fun dynamic a.cubin | grep -cE '^ +/\*[0-9a-f]{4}\*/')))  dynamic$"

# zstd, and CUDA 12's LZ4.
real_nvcc -c a.cu -Xptxas=-v -arch=sm_90 -Xfatbin=-compress-all 2>said
agrees a.o said
needs_installed cuda-12.9
"$dev_dir/cuda-12.9/bin/nvcc" -c a.cu -Xptxas=-v -arch=sm_90 -Xfatbin=-compress-all -o old.o 2>said
agrees old.o said
ar rc both.a a.o old.o
agrees both.a
has <(gpucc inspect both.a) 'dynamic  in old.o$'

gpucc --cuda-gpu-arch=sm_90 -dc -Xptxas=-v a.cu 2>said
gpucc a.o m.cc -o app
agrees app
equal "$(gpucc inspect app | grep -c 'fixed<100>')" 1
gpucc --cuda-gpu-arch=sm_80 -G -fPIC -shared a.cu -o liba.so
agrees liba.so
