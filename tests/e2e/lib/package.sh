# shellcheck shell=bash
# warm.sh, and helpers for the slow tests of what tools/package writes.
# shellcheck source=tests/e2e/lib/warm.sh
source "$(dirname "${BASH_SOURCE[0]}")/warm.sh"

needs_slow
needs_installed package
needs_installed peers
bwrap --ro-bind / / true || skip "it needs namespaces"
unset VIRTUAL_ENV CONDA_PREFIX LIBRARY_PATH LD_LIBRARY_PATH CC CXX

# The tests take turns to build, and all but the first find the objects in ccache.
export CMAKE_CXX_COMPILER_LAUNCHER=$dev_dir/peers/bin/ccache
in_turn() { flock --close "$dev_dir/peers" "$@"; }

# usage: make_packages OPTION...    into the folder "dist"
# shellcheck disable=SC2120
make_packages() { in_turn "$repo_dir/tools/package" "$@" dist; }

# usage: bare COMMAND...
# Runs the command as on a machine with no CUDA toolkit, with `venv` first on PATH but not active.
venv=$test_dir/venv
bare_path=$venv/bin:$(path_without_nvcc)
machine_toolkit=$(dirname "$(toolkit_bin)")
bare() {
  local folder hidden=()
  for folder in "$machine_toolkit" /usr/local/cuda* /opt/cuda /usr/lib/nvidia-cuda-toolkit; do
    if [[ -d $folder ]]; then hidden+=(--tmpfs "$(realpath "$folder")"); fi
  done
  bwrap --dev-bind / / "${hidden[@]}" env PATH="$bare_path" "$@"
}

# The gpucc in `venv` compiles and links a CUDA program with the toolkit in `venv`.
builds_a_program() {
  bare gpucc --cuda-gpu-arch=sm_80 -MD -c "$repo_dir/examples/hello/hello.cu"
  has hello.d "$venv/.*/cuda_runtime.h"
  bare gpu++ hello.o -o hello
  has_kernel hello Square
  bare ./hello >out || [[ $? == 77 ]]
  has out '^Hello from'
  bare gpucc-nvcc -arch=sm_80 k.cu m.cc -o app
  bare ./app
  has_kernel app k
}
