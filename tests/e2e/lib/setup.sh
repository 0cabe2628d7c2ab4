# shellcheck shell=bash
# driver.sh, and helpers for the tests of doctor and configure. They see no NVIDIA GPU, none of
# TensorFlow's variables, and no settings file but the project's.
# shellcheck source=tests/e2e/lib/driver.sh
source "$(dirname "${BASH_SOURCE[0]}")/driver.sh"

unset "${!TF_@}" "${!HERMETIC_@}" "${!HOST_C@}" GCC_HOST_COMPILER_PATH CLANG_CUDA_COMPILER_PATH
unset CUDA_TOOLKIT_PATH CUDNN_INSTALL_PATH ROCM_PATH SYCL_TOOLKIT_PATH GPUCC_CONFIG
export XDG_CONFIG_HOME=$test_dir/config CUDA_VISIBLE_DEVICES=-1
exec </dev/null

cuda_version=$(real_nvcc --version | sed -n 's/.*, V//p')
# shellcheck disable=SC2034
cuda_major=${cuda_version%%.*}

# usage: doctor ARGUMENT...
# Leaves the findings in "report", one on each line, as "section/name status text version path ...".
# shellcheck disable=SC2120
doctor() {
  local status=0
  gpucc doctor --json "$@" >report.json || status=$?
  python3 "$repo_dir/tests/e2e/setup/flatten_report.py" report.json "$status" >report ||
    fail "line ${BASH_LINENO[0]}: a malformed report: $(cat report.json)"
  return "$status"
}

# shellcheck disable=SC2120
configure() { gpucc configure "$@" >"$test_dir/account"; }

# usage: setting NAME, variable NAME    What configure wrote.
setting() { sed -n "s/^$1 = //p" .gpucc.conf; }
variable() { sed -n "s/^build --repo_env=$1=//p" .bazelrc; }

# usage: write_cudnn FOLDER CUDA_MAJOR    A stand-in for cuDNN 9.1.2.
write_cudnn() {
  mkdir -p "$1"/{include,lib}
  printf '#define CUDNN_%s\n' 'MAJOR 9' 'MINOR 1' 'PATCHLEVEL 2' >"$1/include/cudnn_version.h"
  echo "unsigned long cudnnGetCudartVersion(void) { return ${2}010; }" |
    gcc -shared -fPIC -x c - -Wl,-soname,libcudnn.so.9 -o "$1/lib/libcudnn.so.9"
}

# usage: write_future_gcc FILE    A gcc that is too new for any nvcc.
write_future_gcc() {
  write_script "$1" <<'END'
exec g++ -U__GNUC__ -D__GNUC__=99 "$@"
END
}
