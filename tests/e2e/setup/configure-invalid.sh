#!/usr/bin/env bash
# An invalid value makes configure exit 1 with nothing written.
# shellcheck source=tests/e2e/lib/setup.sh
source "$(dirname "$0")/../lib/setup.sh"

touch WORKSPACE err
echo 'build -c opt' >.bazelrc
write_cudnn cudnn "$cuda_major"
write_future_gcc future-cxx
before=$(files .)

# usage: rejects REGEX [VARIABLE=VALUE...] [FLAG...]
rejects() {
  local word variables=() flags=()
  for word in "${@:2}"; do
    if [[ $word == [A-Z]* ]]; then variables+=("$word"); else flags+=("$word"); fi
  done
  refuses "$1" env "${variables[@]}" "$GPUCC" configure "${flags[@]}"
  has err '^hint: '
  equal "$(files .)" "$before"
  equal "$(cat .bazelrc)" 'build -c opt'
}

rejects "no CUDA toolkit in '/nowhere'" CUDA_TOOLKIT_PATH=/nowhere
has err 'comes from CUDA_TOOLKIT_PATH'
rejects "no CUDA toolkit in '/nowhere'" --cuda-path=/nowhere
rejects "missing value for '--cuda-path'" --cuda-path
rejects "'maybe' is neither yes nor no" TF_NEED_CUDA=maybe
rejects "invalid value '2' in TF_CUDA_CLANG" TF_CUDA_CLANG=2
rejects "cannot find '/no/clang'" TF_CUDA_CLANG=1 CLANG_CUDA_COMPILER_PATH=/no/clang
rejects "TF_CUDA_VERSION asks for 1, and this is CUDA $cuda_version" TF_CUDA_VERSION=1
rejects 'TF_CUDNN_VERSION asks for 8, and this is cuDNN 9.1.2' TF_CUDNN_VERSION=8 --cudnn-path=cudnn
rejects "no cuDNN in '/nowhere'" CUDNN_INSTALL_PATH=/nowhere
rejects 'cannot compile for sm_35' TF_CUDA_COMPUTE_CAPABILITIES=3.5,8.0
rejects 'cannot compile for sm_80a' --gpucc-archs=sm_80a
rejects "'eight' .*is not a GPU target" TF_CUDA_COMPUTE_CAPABILITIES=eight
rejects 'is not a list of CUDA targets' TF_CUDA_COMPUTE_CAPABILITIES=gfx90a
rejects "cannot find the host compiler '/no/gcc'" GCC_HOST_COMPILER_PATH=/no/gcc --cuda=0
rejects 'is not a working C\+\+ compiler' HOST_C_COMPILER=/bin/true --cuda=0
rejects 'does not accept the host compiler' --gpucc-host-compiler=./future-cxx
rejects 'host compiler of one word' '--gpucc-host-compiler=env gcc' --cuda=0
rejects "no ROCm in '/nowhere'" TF_NEED_ROCM=1 ROCM_PATH=/nowhere --cuda=0
rejects 'ComputeCpp, which is discontinued' COMPUTECPP_TOOLKIT_PATH=/opt/computecpp --cuda=0
rejects 'no SYCL headers' TRISYCL_INCLUDE_DIR=/nowhere --cuda=0
rejects 'does not compile SYCL' --gpucc-sycl-compiler=gcc --cuda=0
rejects 'invalid value for --gpucc-cache-size' --gpucc-cache-size=big
rejects "unknown setting 'colour'" --gpucc-colour=1
rejects 'cannot be written' --gpucc-cache-dir=$'/a\nb' --cuda=0
rejects "does not take 'folder'" folder
for flag in remote-cache=http://me:hunter2@127.0.0.1:1 remote-{cache,executor}-token=hunter2 \
  remote-executor-header=x-api-key=hunter2; do
  rejects 'holds credentials' "--gpucc-$flag"
  lacks err hunter2
done

needs_program hipcc
rejects 'cannot compile for gfx9999' TF_ROCM_AMDGPU_TARGETS=gfx9999 --cuda=0
rejects "'sm_80' is not an AMD target" TF_ROCM_AMDGPU_TARGETS=sm_80 --cuda=0
[[ -e /dev/kfd ]] || rejects 'HIP needs a target' --rocm --cuda=0
