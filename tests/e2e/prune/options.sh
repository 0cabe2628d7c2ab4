#!/usr/bin/env bash
# Verify mode finds no difference under options that change what the compilers emit, on both toolkits.
# shellcheck source=tests/e2e/lib/test.sh
source "$(dirname "$0")/../lib/test.sh"
# shellcheck source=tests/e2e/lib/prune.sh
source "$repo_dir/tests/e2e/lib/prune.sh"
# shellcheck source=tests/e2e/lib/sass.sh
source "$repo_dir/tests/e2e/lib/sass.sh"

cat >a.cu <<'EOF'
#include <chrono>
#include <cuda/discard_memory>
#include <cuda/std/tuple>
#include <regex>
auto now() { return std::chrono::steady_clock::now() - std::chrono::steady_clock::now(); }
void fail() { std::__throw_regex_error(std::regex_constants::error_space, "no class is named"); }
__global__ void child(int* p) { *p = clock(); }
__global__ void parent(int* p) { child<<<1, 1>>>(p); }
EOF
find_toolkits
verified --cuda-gpu-arch=sm_80 -rdc=true -G -g -c a.cu
verified --cuda-gpu-arch=sm_80 --gpucc-cuda-compiler="${toolkits[1]}" -rdc=true -O2 --coverage -c a.cu
test -f a.gcno

# The constant that stands for the empty argument gets a number.
cat >numbered.cu <<'EOF'
#include <cuda/std/utility>
struct Empty {};
constexpr Empty empty;
__device__ inline void Take(Empty) {}
template <class T> __device__ void Pass() { Take(empty); }
__global__ void k() { Pass<int>(); }
EOF
verified --cuda-gpu-arch=sm_80 -G -cubin numbered.cu
readelf -sW numbered.cubin >symbols
has symbols 'WEAK .*\$[0-9]+$'
