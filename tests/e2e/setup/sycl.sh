#!/usr/bin/env bash
# configure finds DPC++ by TensorFlow's variables, and doctor builds its probe with it.
# shellcheck source=tests/e2e/lib/setup.sh
source "$(dirname "$0")/../lib/setup.sh"

needs_sycl
touch MODULE.bazel
TF_NEED_OPENCL_SYCL=1 SYCL_TOOLKIT_PATH=$dev_dir/sycl configure --cuda=0
equal "$(setting sycl-compiler)" "$dev_dir/sycl/bin/icpx"
equal "$(variable GPUCC_SYCL_COMPILER)" "$dev_dir/sycl/bin/icpx"
doctor sycl || fail "$(cat report)"
has report '^sycl/probe ok'
