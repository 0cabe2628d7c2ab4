#!/usr/bin/env bash
# What Bazel builds runs on a GPU, and an error crosses from one library to another.
# shellcheck source=tests/e2e/lib/bazel.sh
source "$(dirname "$0")/../lib/bazel.sh"

needs_gpu
new_workspace project plain rules
depend_on_gpucc registered
echo 'build --@rules_cuda//cuda:archs=native --@rules_cuda//cuda:enable_cuda' >>.bazelrc
sed -i /sm_86/d plain/BUILD.bazel
sed -i '/archs = "/d' rules/BUILD.bazel

bazel run @rules_cuda//examples:hello_cuda >out
has out 'Hello from the GPU: 0 1 4 9'
for runtime in cuda_runtime_static cuda_runtime; do
  bazel test --@rules_cuda//cuda:cuda_runtime=@local_cuda//:$runtime --test_arg=--gpu \
    //plain:dynamic_test //plain:static_test //rules:dynamic_test //rules:rdc_test
done
