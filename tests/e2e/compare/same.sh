#!/usr/bin/env bash
# A CMake project compares as equal, although private names hold each compiler's own module id, and
# nothing is written into its folders or the user's cache.
# shellcheck source=tests/e2e/lib/compare.sh
source "$(dirname "$0")/../lib/compare.sh"

cat >CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.22)
project(p CXX CUDA)
add_library(whole private.cu m.cc)
add_library(apart private.cu)
set_target_properties(apart PROPERTIES CUDA_SEPARABLE_COMPILATION ON)
target_compile_options(apart PRIVATE -lineinfo)
END
cat >private.cu <<'END'
namespace {
__device__ int counter;
template <int N> __global__ void hidden(int* p) { *p = N + counter++; }
}
static __constant__ int table[2] = {1, 2};
static __device__ __noinline__ int look(int i) { return table[i]; }
__device__ __noinline__ int swap(int i) { __shared__ int all[512]; all[i] = i; return all[i ^ 1]; }
static __global__ void local(int* p) { *p = look(*p); }
void run(int* p) { hidden<3><<<1, 1>>>(p), local<<<1, 1>>>(p); }
END
cmake -B build -DCMAKE_EXPORT_COMPILE_COMMANDS=ON -DCMAKE_CUDA_COMPILER="$nvcc" \
  -DCMAKE_CUDA_ARCHITECTURES=80 >/dev/null
rm -rf "$GPUCC_CACHE_DIR"
state() { find . -printf '%p %s %T@\n' | sort; }
before=$(state)

compare 0 --json
equal "$(reported 'r["files"], r["different"], r["fell_back"], r["not_compared"]')" "2 0 0 0"
equal "$(reported 'r["functions"] >= 8, min(r["cpu_seconds"].values()) > 0.1')" "True True"
equal "$(reported 'abs(sum(r["steps"].values()) - r["cpu_seconds"]["gpucc"]) < 0.01')" True
equal "$(reported 'r["steps"]["cicc"] > 0')" True
equal "$(state)" "$before"
no test -e "$GPUCC_CACHE_DIR"
no_temporaries

# Settings come from the environment.
GPUCC_PRUNE=1 compare 0 --sample 1 -j1
has "$report" '^compared: +1 file,'
has "$report" '%  cicc$'
has "$report" '^CPU: +reference [0-9.]+ s, gpucc [0-9.]+ s \([0-9.]+ times'
