# shellcheck shell=bash
# Sources whose kernels and variables have the module id in their names. Source it after test.sh.

# usage: write_private_names FILE NUMBER
# The source hands run_later() a function that calls expect() on each of its kernels. It cannot call
# that at once: relocatable kernels are registered only after every source's static initialisers.
# expect.h and run_later() are the caller's to write.
write_private_names() {
  cat >"$1" <<END
#include "expect.h"
static __device__ int file_static = $2;
static __constant__ int constant = 10 * $2;
static __global__ void static_kernel(int* p) { *p = file_static + constant; }
template <class T> __global__ void call(int* p, T function) { *p = function(); }
#ifdef ANONYMOUS
namespace {
struct Local { __device__ int operator()() const { return 100 * $2; } };
__managed__ int managed = $2;
__global__ void hidden(int* p) { *p = managed; }
}
#endif
LINKAGE int check$2() {
  expect(11 * $2, static_kernel);
  auto lambda = [] __device__() { return 7 * $2; };
  expect(7 * $2, call<decltype(lambda)>, lambda);
#ifdef ANONYMOUS
  expect(100 * $2, call<Local>, Local());
  expect($2, hidden);
#endif
  return 0;
}
int run_later(int (*)());
static int queued = run_later(check$2);
END
}

# usage: build_private_names OPTION...
# Builds `app` from two projects that each have a util.cu, and both with and without anonymous
# namespaces and strong symbols.
build_private_names() {
  local n=0 variant
  for variant in -DLINKAGE= -DLINKAGE=static '-DLINKAGE= -DANONYMOUS' '-DLINKAGE=static -DANONYMOUS'; do
    mkdir -p $((++n))
    write_private_names $n/util.cu $n
    # shellcheck disable=SC2086
    (cd $n && gpucc --gpucc-base-dir="$PWD" -I.. --extended-lambda $variant "$@" -c util.cu)
  done
  gpucc m.cc [1-4]/util.o "${link_options[@]}" -o app
}
link_options=()
