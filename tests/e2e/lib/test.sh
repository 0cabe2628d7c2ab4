# shellcheck shell=bash
# Sourced first by every end-to-end test. The test then runs in an empty folder that holds k.cu (a
# kernel) and m.cc (a main function), with a cache and a TMPDIR of its own and no settings file.
# It fails at the first command that fails. Run one as `bash tests/e2e/AREA/NAME.sh`.
set -Eeuo pipefail
shopt -s inherit_errexit

repo_dir=$(realpath "$(dirname "${BASH_SOURCE[0]}")/../../..")
dev_dir=${GPUCC_DEV_DIR:-${XDG_CACHE_HOME:-$HOME/.cache}/gpucc-dev}
GPUCC=${GPUCC:-$repo_dir/build/bin/gpucc}
PATH=$PATH:$dev_dir/cuda-tools/bin

test_dir=$(realpath "$(mktemp -d)")
cleanups=()
finish() {
  local cleanup
  for cleanup in "${cleanups[@]}"; do "$cleanup" || true; done
  chmod -R u+rwX "$test_dir" 2>/dev/null || true
  rm -rf "$test_dir"
}
trap finish EXIT
trap 'echo "failed at ${BASH_SOURCE[0]##*/}:$LINENO: $BASH_COMMAND" >&2' ERR

mkdir "$test_dir"/{src,tmp}
cd "$test_dir/src"
export GPUCC LC_ALL=C TMPDIR=$test_dir/tmp GPUCC_CACHE_DIR=$test_dir/cache GPUCC_CONFIG=/dev/null
export GPUCC_BUDGET_DIR=$test_dir
unset MAKEFLAGS NVCC_PREPEND_FLAGS NVCC_APPEND_FLAGS NVCC_CCBIN CUDA_PATH CUDA_HOME CUDA_ROOT
unset NVCC_WRAPPER_DEFAULT_COMPILER TRISYCL_INCLUDE_DIR COMPUTECPP_TOOLKIT_PATH
echo '__global__ void k(int* p) { *p = 1; }' >k.cu
echo 'int main() {}' >m.cc

gpucc() { "$GPUCC" "$@"; }
cu() { "$GPUCC" --cuda-gpu-arch=sm_80 "$@"; }

fail() {
  echo "failed: $*" >&2
  exit 1
}

skip() {
  echo "skipped: $*"
  exit 77
}

# usage: on_exit FUNCTION
on_exit() { cleanups+=("$1"); }

# usage: no COMMAND...
no() { if "$@"; then fail "should have failed: $*"; fi; }

# usage: equal ACTUAL EXPECTED
equal() { [[ $1 == "$2" ]] || fail "line ${BASH_LINENO[0]}: got '$1', expected '$2'"; }

# usage: has FILE REGEX
has() { grep -aqE -- "$2" "$1" || fail "line ${BASH_LINENO[0]}: no '$2' in $1: $(head -c 3000 "$1")"; }
lacks() { ! grep -aE -- "$2" "$1" || fail "line ${BASH_LINENO[0]}: '$2' is in $1"; }

# usage: refuses REGEX COMMAND...
# The command exits 1 with one gpucc error that matches. Its stderr is left in err.
refuses() {
  local status=0
  "${@:2}" 2>err || status=$?
  [[ $status == 1 && $(grep -c '^gpucc: error:' err) == 1 ]] && grep -qE -- "$1" err && return
  fail "line ${BASH_LINENO[0]}: expected '$1' and exit 1, got exit $status: $(cat err)"
}

# usage: eventually COMMAND...
eventually() {
  local deadline=$((SECONDS + 60))
  until "$@"; do
    ((SECONDS < deadline)) || fail "line ${BASH_LINENO[0]}: never: $*"
    sleep 0.05
  done
}

# usage: own_processes REGEX    the ids of this test's live processes with such a name
export GPUCC_TEST_MARK=$test_dir
own_processes() {
  local pid
  for pid in $(pgrep -x "$1" || true); do
    if grep -qsxzF "GPUCC_TEST_MARK=$test_dir" "/proc/$pid/environ"; then echo "$pid"; fi
  done
}

no_temporaries() { equal "$(ls -A "$TMPDIR")" ""; }

# The targets that a file has machine code for, as in "sm_80 sm_90". A cubin with no kernel in it
# does not count.
sass_targets() {
  cuobjdump -sass "$1" | awk '/^arch = /{ arch = $3 } /Function : /{ print arch }' | sort -uV | xargs
}
ptx_targets() { cuobjdump -ptx "$1" | awk '/^\.target /{ print $2 }' | tr -d , | sort -uV | xargs; }

# The functions that a file has machine code for, demangled, one on each line.
kernels() { cuobjdump -sass "$1" | awk '/Function : /{ print $3 }' | c++filt | sort -u; }

has_gpu() { nvidia-smi -L 2>/dev/null | grep -q GPU; }
needs_gpu() { has_gpu || skip "there is no GPU"; }
needs_slow() { [[ -n ${GPUCC_TEST_SLOW:-} ]] || skip "it is slow: run tools/test --slow"; }

needs_sycl() {
  [[ -n ${GPUCC_TEST_SYCL:-} ]] || skip "it needs DPC++: run tools/test --sycl"
  needs_installed sycl
}

# usage: needs_installed NAME    for a folder that tools/install makes under $dev_dir
needs_installed() { [[ -d $dev_dir/$1 ]] || skip "run tools/install $1"; }
