# shellcheck shell=bash
# driver.sh, and helpers for the tests that build tests/e2e/builds/project with a build system.
# shellcheck source=tests/e2e/lib/driver.sh
source "$(dirname "${BASH_SOURCE[0]}")/driver.sh"

unset CC CXX CUDACXX CUDAHOSTCXX CUDA_ROOT NVCC_WRAPPER_DEFAULT_COMPILER
PATH=$bin_dir:$PATH
cp -r "$repo_dir/tests/e2e/builds/project" .

# usage: logged COMMAND...
# Leaves what the command printed, with gpucc's explanations, in the file "log".
logged() { GPUCC_EXPLAIN=1 "$@" >log 2>&1 || fail "line ${BASH_LINENO[0]}: $*: $(tail -n 40 log)"; }

# usage: configure COMMAND...
configure() { "$@" >log 2>&1 || fail "line ${BASH_LINENO[0]}: $*: $(tail -n 40 log)"; }

use_cmake_4() {
  needs_installed cmake-4
  PATH=$dev_dir/cmake-4/bin:$PATH
  cmake --version | grep -q 'version 4\.'
}

# usage: has_factor PROGRAM NUMBER
has_factor() {
  cuobjdump -sass "$1" >sass
  has sass "$(printf '0x%x' "$2")\\b"
}

# usage: builds_and_rebuilds PROGRAM COMMAND...
# The command builds the project on gpucc's own path, and after an edit only what it affects.
# Set no_cuda_depfiles for a build system that does not follow the headers of CUDA sources.
builds_and_rebuilds() {
  logged "${@:2}"
  has log 'kernel.cu: ran cicc'
  has log 'scale.cu: ran cicc'
  equal "$("$1")" 42
  has_kernel "$1" apply
  has_factor "$1" 1021
  if has_gpu; then equal "$("$1" gpu | tail -n 1)" $((42 * 1021)); fi

  logged "${@:2}"
  lacks log '^gpucc:'

  sed -i s/1021/1031/ project/factor.h
  sed -i s/42/43/ project/answer.h
  if [[ -n ${no_cuda_depfiles:-} ]]; then touch project/scale.cu; fi
  logged "${@:2}"
  has log 'scale.cu: ran cicc'
  lacks log 'kernel.cu: |main.cpp( |:|$)'
  equal "$("$1")" 43
  has_factor "$1" 1031

  touch project/kernel.cu
  logged "${@:2}"
  has log 'kernel.cu: full hit'
  lacks log 'scale.cu: '
}

# usage: cmake_builds ROLE GENERATOR
cmake_builds() {
  local options=(-DCUDA_AS=language)
  case $1 in
    toolchain) options+=(--toolchain "$repo_dir/toolchain_configs/cmake/gpucc.cmake") ;;
    launcher)
      options+=(-DCMAKE_CUDA_COMPILER_LAUNCHER=gpucc "-DCMAKE_CUDA_COMPILER=$(toolkit_bin)/nvcc")
      ;;
    cxx) options=(-DCMAKE_C_COMPILER=gpucc -DCMAKE_CXX_COMPILER=gpucc) ;;
    nvcc_wrapper)
      ln -sf "$GPUCC" nvcc_wrapper
      options=("-DCMAKE_CXX_COMPILER=$PWD/nvcc_wrapper")
      ;;
  esac
  configure cmake -S project -B build -G "$2" "${options[@]}"
  has log 'CXX compiler identification is GNU'
  has log 'CXX compiler ABI info - done'
  if [[ ${options[0]} == -DCUDA_AS=language ]]; then
    has log 'CUDA compiler identification is NVIDIA'
    has log 'CUDA compiler ABI info - done'
  fi
  builds_and_rebuilds build/app cmake --build build -j 1
}
