#!/usr/bin/env bash
# A SYCL kernel in a static library runs on the CPU, by gpucc's rule and in TensorFlow's style.
# shellcheck source=tests/e2e/lib/bazel.sh
source "$(dirname "$0")/../lib/bazel.sh"

needs_sycl
new_workspace project tensorflow sycl
configure_like_tensorflow
export OCL_ICD_VENDORS=$dev_dir/sycl/etc/OpenCL/vendors

repo_env TF_NEED_SYCL=1 "SYCL_TOOLKIT_PATH=$dev_dir/sycl"
bazel test --test_env=OCL_ICD_VENDORS //sycl:square_test //tensorflow:all
lacks <(needed_libraries bazel-bin/sycl/square_test) libsquare
equal "$(bazel-bin/tensorflow/program)" "gpu sycl; none 49"

bazel aquery 'mnemonic(CppCompile, //sycl:square)' >actions
for input in bin/icpx compiler/clang sycl-post-link; do has actions "Inputs: .*$input"; done
bazel_refuses 'no DPC\+\+ in /no/sycl' build --repo_env=SYCL_TOOLKIT_PATH=/no/sycl //tensorflow:all
