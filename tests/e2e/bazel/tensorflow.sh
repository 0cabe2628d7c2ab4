#!/usr/bin/env bash
# One BUILD file in TensorFlow's style builds with all back ends off, and with nvcc, clang and ROCm.
# shellcheck source=tests/e2e/lib/bazel.sh
source "$(dirname "$0")/../lib/bazel.sh"

needs_slow_or_matrix

new_workspace project tensorflow hip sycl plain
configure_like_tensorflow
cuda=@local_config_cuda//cuda
program=bazel-bin/tensorflow/program

bazel build //tensorflow:all
equal "$($program)" "cpu; none"
lacks <(needed_libraries $program) 'cuda|hip|sycl'
bazel_refuses 'CUDA is off.*TF_NEED_CUDA=1' build --keep_going $cuda:cublas \
  @local_config_rocm//rocm:hip @local_config_sycl//sycl:sycl //hip:callee //sycl:square
for message in 'ROCm is off.*TF_NEED_ROCM=1' 'SYCL is off.*TF_NEED_SYCL=1' 'HIP is off.*ROCM_PATH=' \
  'SYCL is off.*SYCL_TOOLKIT_PATH='; do has "$log" "$message"; done
bazel query "$(printf "$cuda:%s + " cuda_headers cudart cudart_static cuda_driver cublas cublasLt cudnn \
  cufft curand cusolver cusparse nvrtc cub_headers cupti_headers using_nvcc using_clang) \
  $(printf '@local_config_rocm//rocm:%s + ' rocm_headers hip hip_runtime using_hipcc) \
  $(printf '@local_config_sycl//sycl:%s + ' sycl_headers sycl using_sycl) \
  @local_config_cuda//crosstool:toolchain" >labels
equal "$(wc -l <labels)" 24

# A cuDNN apart from the toolkit, which may have another.
mkdir -p cudnn/{include,lib}
printf '#define CUDNN_%s\n' 'MAJOR 77' 'MINOR 1' 'PATCHLEVEL 0' >cudnn/include/cudnn_version.h
echo 'extern "C" int cudnnGetVersion();' >cudnn/include/cudnn.h
echo 'int cudnnGetVersion(void) { return 770100; }' |
  gcc -shared -xc - -Wl,-soname,libcudnn.so.77 -o cudnn/lib/libcudnn.so.77

with_cuda=(TF_NEED_CUDA=1 "CUDA_TOOLKIT_PATH=$(prefix_of nvcc)" CUDA_PATH=/no/toolkit "CUDNN_INSTALL_PATH=$PWD/cudnn")
repo_env "${with_cuda[@]}" TF_CUDA_COMPUTE_CAPABILITIES=9.0,8.0 TF_CUDNN_VERSION=77.1 GCC_HOST_COMPILER_PATH=gcc CC=clang
crosstool=@local_config_cuda//crosstool:toolchain
choice=("--extra_toolchains=$crosstool")
((bazel_major > 6)) || choice=(--noincompatible_enable_cc_toolchain_resolution "--crosstool_top=$crosstool")
bazel build "${choice[@]}" //tensorflow:all //tensorflow:versions
has <(readelf -p .comment bazel-bin/tensorflow/_objs/program/main.pic.o) GCC
equal "$($program)" "gpu cuda_or_rocm since_12 compute_90 sm_80; nvcc if_cuda"
equal "$(sass_targets $program)/$(ptx_targets $program)" "sm_80 sm_90/sm_90"
equal "$(bazel-bin/tensorflow/versions)" "77 770100"

for mistake in TF_CUDNN_VERSION=77.10 TF_CUDA_VERSION=1 HERMETIC_CUDA_COMPUTE_CAPABILITIES=1.3 TF_NEED_ROCM=maybe; do
  bazel_refuses "${mistake%=*} is" build "--repo_env=$mistake" //tensorflow:all
done
bazel_refuses 'Valid targets' build --repo_env=TF_CUDA_COMPUTE_CAPABILITIES=80 //plain:first
bazel_refuses 'no ROCm in /no/rocm' build --repo_env={TF_NEED_ROCM=1,ROCM_PATH=/no/rocm} //tensorflow:all
bazel_refuses 'ComputeCpp is discontinued' build --repo_env={TF_NEED_OPENCL_SYCL=1,COMPUTECPP_TOOLKIT_PATH=/opt} //tensorflow:all

# clang for CUDA, beside ROCm.
# shellcheck source=tests/e2e/lib/clang.sh
source "$repo_dir/tests/e2e/lib/clang.sh"
unset GPUCC_CUDA_COMPILER
repo_env "${with_cuda[@]}" TF_CUDA_CLANG=1 TF_CUDA_COMPUTE_CAPABILITIES=compute_80 \
  TF_NEED_ROCM=1 "ROCM_PATH=$(prefix_of hipcc)" TF_ROCM_AMDGPU_TARGETS=gfx90a
bazel build //tensorflow:all //hip:program
has <($program) '^gpu cuda_or_rocm since_12 compute_80 gfx90a [0-9]{5}; clang if_cuda if_cuda_clang hipSuccess 1$'
equal "$(sass_targets $program)/$(ptx_targets $program)" sm_80/sm_80
has $program 'amdhsa--gfx90a'
has $program 'ByLibrary.*\.kd'
has bazel-bin/tensorflow/librocm_by_copts.a 'ByCopts.*\.kd'
has bazel-bin/hip/program 'Caller.*\.kd'
bazel-bin/hip/program

bazel aquery 'mnemonic(CppLink, //hip:program)' >actions
for input in 'gpucc_clang/machine/[^,]*clang' 'gpucc_rocm/machine/[^,]*clang'; do has actions "Inputs: .*$input"; done
