#!/usr/bin/env bash
# The lines of PyTorch, Meson and makefiles take the cached path, with nvcc's meaning.
# shellcheck source=tests/e2e/lib/driver.sh
source "$(dirname "$0")/../lib/driver.sh"

cat >a.cu <<'END'
static_assert(sizeof TEXT == 4);
__global__ void k(int* p) { *p = 1; }
END
splits() {
  gpucc-nvcc --gpucc-explain=1 "$@" 2>err
  has err 'a.cu: (ran|reused) cicc'
  lacks err 'whole|not cached'
}
splits --generate-dependencies-with-compile --dependency-output a.o.d '-DTEXT="gcc"' -isystem . \
  -D__CUDA_NO_HALF_OPERATORS__ --expt-relaxed-constexpr -gencode=arch=compute_80,code=sm_80 \
  --compiler-options "'-fPIC'" -std=c++17 -c a.cu -o a.o
has a.o.d '^a.o ?: a.cu'
splits -ccbin g++ -m64 --debug '-DTEXT="a\,b"' -arch=sm_80 -L. -lm -Xlinker -rpath,. --ptx a.cu
splits -forward-unknown-to-host-compiler '-DTEXT=\"abc\"' -ggdb -pipe -Wp,-D_FORTIFY_SOURCE=0 \
  -arch=sm_80 -lineinfo --ptx a.cu
has a.ptx '\.loc'

# Outside gpucc-nvcc nobody would link them.
NVCC_APPEND_FLAGS=-lm refuses NVCC_APPEND_FLAGS cu k.cu m.cc
