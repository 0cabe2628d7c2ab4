# shellcheck shell=bash
# What the scripts in tools/ share: where things are, and how to report.

# A failure inside $(...) stops the script too.
shopt -s inherit_errexit

repo_dir=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd -P)
# Holds whatever is installed without apt, each in a folder of its own.
dev_dir=$(realpath -ms "${GPUCC_DEV_DIR:-${XDG_CACHE_HOME:-$HOME/.cache}/gpucc-dev}")
export GPUCC_DEV_DIR=$dev_dir

say() {
  printf '%s: %s\n' "${0##*/}" "$*" >&2
}

die() {
  say "error: $*"
  exit 1
}

have() {
  command -v "$1" >/dev/null
}

# Prints the comment at the top of the running script.
usage() {
  sed -n '2,/^[^#]/s/^# \{0,1\}//p' "$0"
}

# Prints the path of the machine's own nvcc, and fails if there is none.
find_system_nvcc() {
  local nvcc
  for nvcc in ${CUDA_PATH:+"$CUDA_PATH/bin/nvcc"} ${CUDA_HOME:+"$CUDA_HOME/bin/nvcc"} \
    nvcc /usr/local/cuda/bin/nvcc /opt/cuda/bin/nvcc; do
    command -v "$nvcc" && return
  done
  return 1
}

configure_with_tests() {
  cmake -S "$repo_dir" -B "$repo_dir/build" -G Ninja \
    -DGPUCC_TESTS=ON -DGPUCC_WERROR=ON -DCMAKE_EXPORT_COMPILE_COMMANDS=ON
}
