#!/usr/bin/env bash
# The CUDA rules under toolchains that are not gpucc's.
# shellcheck source=tests/e2e/lib/bazel.sh
source "$(dirname "$0")/../lib/bazel.sh"

needs_slow_or_matrix

new_workspace project plain host rules own
depend_on_gpucc unregistered
echo 'build --@rules_cuda//cuda:cuda_targets=sm_90' >>.bazelrc
gcc=$(command -v gcc)
declare_own_toolchains

# Depending on gpucc replaces nobody's toolchain.
bazel aquery 'mnemonic(CppCompile, //host:element)' >actions
has actions 'Command Line: .*gcc'
lacks actions 'exec .*gpucc'
bazel_refuses 'cannot compile CUDA: it runs .*gcc, not gpucc' build //rules:first
has "$log" 'register_toolchains\("@gpucc_toolchain//:all"\)'

bazel test --repo_env=CC=gpucc //rules:dynamic_test
equal "$(sass_targets bazel-bin/rules/dynamic_test)" "sm_86 sm_90"

bazel test --extra_toolchains=//own:gpucc //rules:rdc_test //plain:program
rebuilt
has <(kernels bazel-bin/rules/rdc_test) Triple
equal "$(sass_targets bazel-bin/plain/program)" sm_80

adopter=--extra_toolchains=//own:adopter
bazel test $adopter --linkopt=-lstdc++ //rules:dynamic_test //own:featured
equal "$(sass_targets bazel-bin/rules/dynamic_test)" "sm_86 sm_90"
equal "$(sass_targets bazel-bin/own/libfeatured.a)/$(ptx_targets bazel-bin/own/libfeatured.a)" sm_90/sm_90
bazel aquery $adopter 'mnemonic(CppCompile, //host:element)' >actions
has actions "exec $gcc"
bazel_refuses 'cannot link code with rdc = True' build $adopter //rules:rdc_test
has "$log" 'link = True'

bazel test --extra_toolchains=//own:linker //rules:rdc_test
has <(kernels bazel-bin/rules/rdc_test) Triple
