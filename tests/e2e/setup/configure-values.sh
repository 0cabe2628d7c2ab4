#!/usr/bin/env bash
# configure turns flags and TensorFlow's variables into settings that gpucc then uses.
# shellcheck source=tests/e2e/lib/setup.sh
source "$(dirname "$0")/../lib/setup.sh"

configure --gpucc-archs='8.0 9.0+PTX' --gpucc-cache-size=1G
equal "$(files .)" ".gpucc.conf k.cu m.cc"
equal "$(planned_images)" "elf:80 elf:90 ptx:90"
equal "$(setting cache-size)" 1G
equal "$(setting host-compiler)" "$(command -v gcc)"
root=$(setting cuda-path)

# A rerun does not take its own lines for input.
touch MODULE.bazel
configure 2>err
has err 'must also depend on gpucc'
lacks .gpucc.conf '^(archs|cache-size)'
equal "$(variable GPUCC)" "$(realpath "$GPUCC")"
equal "$(variable CUDA_TOOLKIT_PATH)" "$root"
equal "$(variable TF_NEED_CUDA) $(variable TF_CUDA_CLANG) $(variable TF_NEED_ROCM)" "1 0 0"
echo 'bazel_dep(name = "gpucc")' >MODULE.bazel

# usage: capabilities GIVEN IMAGES FOR_BAZEL
capabilities() {
  TF_CUDA_COMPUTE_CAPABILITIES=$1 configure
  equal "$(planned_images)" "$2"
  equal "$(variable TF_CUDA_COMPUTE_CAPABILITIES)" "$3"
}
capabilities sm_80,compute_90 "elf:80 elf:90 ptx:90" sm_80,compute_90
capabilities 9.0,8.6 "elf:86 elf:90 ptx:90" sm_86,compute_90
capabilities 8.0,sm_90a "elf:80 elf:90a" sm_80,sm_90a

# A flag wins, and the variable that Bazel would prefer is masked.
HERMETIC_CUDA_COMPUTE_CAPABILITIES=8.0 configure --gpucc-archs=sm_86
equal "$(setting archs)" sm_86
has .bazelrc '^build --repo_env=HERMETIC_CUDA_COMPUTE_CAPABILITIES=$'

# So it is where an earlier line of .bazelrc, or a later shell, may set it.
configure --gpucc-archs=sm_86
has .bazelrc '^build --repo_env=HERMETIC_CUDA_COMPUTE_CAPABILITIES=$'

# The targets of a back end that is off stay, and an empty flag takes a file's back.
mkdir -p "$XDG_CONFIG_HOME/gpucc"
echo 'archs = sm_86,gfx90a' >"$XDG_CONFIG_HOME/gpucc/gpucc.conf"
configure --rocm=0 --sycl=0
equal "$(setting archs)" sm_86,gfx90a
TF_CUDA_COMPUTE_CAPABILITIES=9.0 configure --cuda=0 --rocm=0 --gpucc-archs=sm_80
equal "$(planned_images)" elf:80
configure --gpucc-archs=
equal "$(planned_images)" "$(GPUCC_CONFIG=/dev/null planned_images)"
rm "$XDG_CONFIG_HOME/gpucc/gpucc.conf"

HOME=/someone GPUCC_JOBS=2 configure --cuda=0 --gpucc-trace=\~/traces --gpucc-jobs=3 2>err
equal "$(setting trace)" /someone/traces
has err 'GPUCC_JOBS sets jobs too, and wins'

write_cudnn cudnn "$cuda_major"
CUDNN_INSTALL_PATH=cudnn TF_CUDNN_VERSION=9.1 TF_CUDA_VERSION=$cuda_major configure
equal "$(variable CUDNN_INSTALL_PATH) $(variable TF_CUDNN_VERSION)" "$PWD/cudnn 9.1"

mkdir -p headers/CL
touch headers/CL/sycl.hpp
write_script 'my "tools" #1/cc' <<<'exec g++ "$@"'
TF_NEED_CUDA=0 CUDA_TOOLKIT_PATH=nowhere TRISYCL_INCLUDE_DIR=headers \
  HOST_CXX_COMPILER='my "tools" #1/cc' configure
equal "$(variable TF_NEED_CUDA) $(variable TF_NEED_SYCL)" "0 1"
equal "$(setting trisycl-path) $(variable TRISYCL_INCLUDE_DIR)" "$PWD/headers $PWD/headers"
grep -qxF "build \"--repo_env=GCC_HOST_COMPILER_PATH=$PWD/my \\\"tools\\\" #1/cc\"" .bazelrc
doctor host
has report "^host/compiler ok .* $PWD/my \"tools\" #1/cc "

# shellcheck source=tests/e2e/lib/clang.sh
source "$repo_dir/tests/e2e/lib/clang.sh"
unset GPUCC_CUDA_COMPILER
needs_program hipcc
TF_CUDA_CLANG=1 CLANG_CUDA_COMPILER_PATH=$clang TF_NEED_ROCM=1 TF_ROCM_AMDGPU_TARGETS=gfx90a,gfx1030 \
  configure --gpucc-archs=sm_80
equal "$(setting cuda-compiler)" "$(command -v "$clang")"
equal "$(variable TF_CUDA_CLANG) $(variable CLANG_CUDA_COMPILER_PATH)" "1 $(command -v "$clang")"
equal "$(setting archs) $(variable TF_ROCM_AMDGPU_TARGETS)" "sm_80,gfx90a,gfx1030 gfx90a,gfx1030"
[[ -f $(variable ROCM_PATH)/include/hip/hip_runtime.h ]]
