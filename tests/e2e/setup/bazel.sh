#!/usr/bin/env bash
# Bazel builds with the lines that configure wrote, whatever earlier lines say or the shell exports.
# shellcheck source=tests/e2e/lib/bazel.sh
source "$(dirname "$0")/../lib/bazel.sh"

needs_slow
new_workspace project tensorflow hip sycl
configure_like_tensorflow
cudnn='my "cuDNN" #1'
mkdir -p "$cudnn"/{include,lib}
printf '#define CUDNN_%s\n' 'MAJOR 77' 'MINOR 1' 'PATCHLEVEL 0' >"$cudnn/include/cudnn_version.h"
gcc -shared -xc /dev/null -o "$cudnn/lib/libcudnn.so.77"

echo 'build --repo_env=HERMETIC_CUDA_COMPUTE_CAPABILITIES=sm_86' >>.bazelrc
TF_CUDA_COMPUTE_CAPABILITIES=8.0,9.0 TF_CUDNN_VERSION=77 \
  "$bin_dir/gpucc" configure --yes --rocm=0 --sycl=0 --cudnn-path="$cudnn"
program=bazel-bin/tensorflow/program
TF_NEED_ROCM=1 CUDA_PATH=/no/toolkit bazel build //tensorflow:program
has <($program) '^gpu .* nvcc if_cuda$'
equal "$(sass_targets $program)/$(ptx_targets $program)" "sm_80 sm_90/sm_90"
