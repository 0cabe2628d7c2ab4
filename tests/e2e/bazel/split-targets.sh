#!/usr/bin/env bash
# With split_targets, each GPU target is an action, one more target runs one more, and the objects stay the same.
# shellcheck source=tests/e2e/lib/bazel.sh
source "$(dirname "$0")/../lib/bazel.sh"

check_out_example project
cp -r "$repo_dir"/tests/e2e/bazel/{plain,rules} .
split=--@gpucc//bazel:split_targets
targets=--@rules_cuda//cuda:cuda_targets

# usage: build_and_count BUILD_ARG...    Prints how many device actions ran.
build_and_count() {
  bazel build $split --execution_log_json_file="$test_dir/executed" "$@"
  grep -c '"mnemonic": "CudaDeviceCompile"' "$test_dir/executed" || true
}

bazel build $targets=sm_80,sm_90 //:arithmetic
cp bazel-bin/_objs/arithmetic/arithmetic.pic.o whole.o
equal "$(build_and_count $targets=sm_80 //:arithmetic)" 1
equal "$(build_and_count $targets=sm_80,sm_90 //:arithmetic)" 1
cmp whole.o bazel-bin/_objs/arithmetic/arithmetic.pic.o

# The last action of a source compiles no pass again.
explain=--@rules_cuda//cuda:copts=--gpucc-explain=1
equal "$(build_and_count -c opt $explain //:saxpy)" 2
has "$log" 'took the results that the task index names'
lacks "$log" 'ran (cicc|cudafe)'
equal "$(sass_targets bazel-bin/saxpy)" sm_80
runs_saxpy bazel-bin/saxpy

bazel test $split //rules:{dynamic,rdc}_test
has <(kernels bazel-bin/rules/rdc_test) Triple
equal "$(sass_targets bazel-bin/rules/dynamic_test)" "sm_80 sm_86"
check_header_edit plain/name.h bazel-bin/rules/dynamic_test $split //rules:dynamic_test

# A compile with side files stays one action.
equal "$(build_and_count --fission=yes //:arithmetic)" 0
ls bazel-bin/_objs/arithmetic/arithmetic.pic.dwo
