#!/usr/bin/env bash
# If nvcc rejects the toolchain's host compiler, the error gives a flag with which the build works.
# shellcheck source=tests/e2e/lib/bazel.sh
source "$(dirname "$0")/../lib/bazel.sh"

needs_slow_or_matrix
command -v clang-22 >/dev/null || skip "clang-22 is not installed"
if "$bin_dir/gpucc" --gpucc-host-compiler=clang-22 -E k.cu >/dev/null 2>&1; then skip "nvcc accepts clang-22"; fi

new_workspace project
depend_on_gpucc registered
echo '__global__ void k() {}' >k.cu
echo 'int f(void) { int class = 1; return class; }' >f.c
echo 'cc_library(name = "k", srcs = ["k.cu", "f.c"])' >BUILD
bazel_refuses 'hint: it accepts .*give Bazel --repo_env=' build --repo_env=CC=clang-22 //:k
bazel build --repo_env=CC=clang-22 "$(grep -oP -m1 'give Bazel \K[^;]*' "$log")" //:k
[[ -n $(sass_targets bazel-bin/libk.a) ]] || fail "libk.a has no machine code"
