#!/usr/bin/env bash
# Targets share a cicc run if their texts differ only in device functions of vetted headers that the
# source names, and never if it calls one.
# shellcheck source=tests/e2e/lib/test.sh
source "$(dirname "$0")/../lib/test.sh"
# shellcheck source=tests/e2e/lib/prune.sh
source "$repo_dir/tests/e2e/lib/prune.sh"
# shellcheck source=tests/e2e/lib/sass.sh
source "$repo_dir/tests/e2e/lib/sass.sh"

cat >"$vetted_dir/arch.h" <<'EOF'
#if __CUDA_ARCH__ == 800
#define BY_TARGET(p) *p = 80
#else
#define BY_TARGET(p)
#endif
__device__ inline void Store(int* p) { *p = 1; }
__device__ __forceinline__ void Store(long* p) {
#if __CUDA_ARCH__ == 860
  *p = 86;
#endif
}
template <class T> struct Box {
  __device__ void Store(int* p) { *p = 2; }
  __device__ void Store(short* p);
  __host__ __device__ void operator()(char* p) { BY_TARGET(p); }
};
template <class T> __device__ void Box<T>::Store(short* p) { BY_TARGET(p); }
EOF
write() { printf '#include <arch.h>\n__global__ void k(%s* p) { Box<int> box; %s; }\n' "$2" "$3" >"$1.cu"; }
write named int 'Store(p); box.Store(p + 1)'
write empty long 'Store(p)'
write member short 'box.Store(p)'
write operator char 'box(p)'
export GPUCC_PRUNE=1
options=(-isystem "$PWD/$vetted_dir" -w)

find_toolkits
for nvcc in "${toolkits[@]}"; do
  same_sass "$nvcc" "80 86" named.cu "${options[@]}"
  has explanation 'ran share cicc compute_86'
  for source in empty member operator; do
    gpucc --gpucc-cuda-compiler="$nvcc" --gpucc-explain=1 --cuda-gpu-arch=sm_80,sm_86 "${options[@]}" \
      --gpucc-cache=0 -fatbin $source.cu 2>explanation
    has explanation 'ran cicc compute_86'
    lacks explanation 'unpruned rerun'
  done
done
# Relocatable code keeps functions that nothing calls.
gpucc --gpucc-explain=1 --cuda-gpu-arch=sm_80,sm_86 "${options[@]}" -rdc=true -fatbin named.cu 2>explanation
has explanation 'ran cicc compute_86'
