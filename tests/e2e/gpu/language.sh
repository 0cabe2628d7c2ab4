#!/usr/bin/env bash
# Extended lambdas, __constant__ and __managed__ data and anonymous kernels work on every route to
# the object: the inserted fat binary, the compiled-in one, a full cache hit, and nvcc run whole.
# shellcheck source=tests/e2e/lib/test.sh
source "$(dirname "$0")/../lib/test.sh"
# shellcheck source=tests/e2e/lib/gpu.sh
source "$repo_dir/tests/e2e/lib/gpu.sh"

cat >a.cu <<'CU'
#include "expect.h"
__constant__ int table[3] = {1, 2, 3};
__managed__ int managed = 5;
namespace {
__global__ void sum(int* p) { *p = table[0] + table[1] + table[2] + managed; }
}
template <class F> __global__ void apply(int* p, F f) { *p = f(4); }
int main() {
  expect(11, sum);
  const int values[3] = {10, 20, 30};
  cudaMemcpyToSymbol(table, values, sizeof values);
  managed = 6;
  expect(66, sum);
  const int offset = 3;
  auto on_device = [=] __device__(int x) { return x * x + offset; };
  auto on_both = [=] __host__ __device__(int x) { return x - offset; };
  expect(19, apply<decltype(on_device)>, on_device);
  expect(on_both(4), apply<decltype(on_both)>, on_both);
}
CU
for option in -O2 -O2 -flto --coverage --time=times.csv; do
  native --extended-lambda "$option" a.cu -o app
  ./app
done
gpucc -arch=native --extended-lambda a.cu -o app --gpucc-explain=1 2>explanation
lacks explanation 'nvcc runs whole'
./app
gpucc -arch=compute_75 --extended-lambda a.cu -o app
./app
