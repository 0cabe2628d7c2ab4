# shellcheck shell=bash
# test.sh, and helpers for the tests that hold the driver against gcc and nvcc.
# shellcheck source=tests/e2e/lib/test.sh
source "$(dirname "${BASH_SOURCE[0]}")/test.sh"

unset GPUCC_ARCHS GPUCC_HOST_COMPILER GPUCC_BASE_DIR GPUCC_EXPLAIN GPUCC_TRACE
bin_dir=$(dirname "$GPUCC")

# Keeps a failure visible where a test sends a helper's stderr to a file.
exec {test_log}>&2
fail() {
  echo "failed: $*" >&"$test_log"
  exit 1
}

gpu++() { "$bin_dir/gpu++" "$@"; }
gpucc-nvcc() { "$bin_dir/gpucc-nvcc" "$@"; }

needs_program() { command -v "$1" >/dev/null || skip "$1 is not installed"; }

# usage: write_script FILE <BODY
write_script() {
  mkdir -p "$(dirname "$1")"
  { echo '#!/bin/bash' && cat; } >"$1"
  chmod +x "$1"
}

# usage: exits STATUS COMMAND...
exits() {
  local status=0
  "${@:2}" || status=$?
  [[ $status == "$1" ]] || fail "line ${BASH_LINENO[0]}: exit $status, expected $1: ${*:2}"
}

# usage: quietly COMMAND...
# The command succeeds and prints nothing.
quietly() {
  "$@" >"$test_dir/printed" 2>&1 && [[ ! -s $test_dir/printed ]] && return
  fail "line ${BASH_LINENO[0]}: $*: $(head -c 3000 "$test_dir/printed")"
}

# usage: count FILE REGEX
count() { grep -acE -- "$2" "$1" || true; }

# The names in a folder, on one line.
files() { find "$1" -mindepth 1 -maxdepth 1 -printf '%f\n' | sort | paste -sd ' '; }

# usage: plan ARGUMENT...
# Leaves the steps that gpucc would run in the file "plan".
plan() { gpucc -### "$@" 2>plan || fail "line ${BASH_LINENO[0]}: $(cat plan)"; }

# The images on the fatbinary line of a plan or of nvcc's listing, as in "elf:80 ptx:90".
images() {
  grep -oE 'kind=[a-z]+,sm=[0-9a-z]+' "$1" | sed 's/kind=//; s/,sm=/:/' | sort -V | xargs
}

# usage: planned_images OPTION...
# shellcheck disable=SC2120
planned_images() { plan "$@" -c k.cu && images plan; }

# The folder of the real nvcc that gpucc uses, given these options.
# shellcheck disable=SC2120
toolkit_bin() {
  local folder
  folder=$(gpucc -### "$@" -c -x cuda /dev/null 2>&1 | sed -n 's,^ \([./].*\)/cudafe++ .*,\1,p' | grep .) &&
    realpath -s "$folder"
}

real_nvcc() { "$(toolkit_bin)/nvcc" "$@"; }

# Prints PATH, less the folders that have an nvcc.
path_without_nvcc() {
  local folder folders kept=()
  IFS=: read -ra folders <<<"$PATH"
  for folder in "${folders[@]}"; do [[ -e $folder/nvcc ]] || kept+=("$folder"); done
  [[ ! -e /usr/bin/nvcc ]] || skip "nvcc is in /usr/bin, which PATH needs" >&2
  (IFS=: && echo "${kept[*]}")
}

# The shared libraries that a file needs, on one line.
needed() { readelf -d "$1" | sed -n 's/.*(NEEDED).*\[\(.*\)\]/\1/p' | xargs; }

# The files that the first rule of a depfile depends on, one on each line, quoted as for make.
prerequisites() {
  awk '{ more = sub(/\\$/, ""); printf "%s ", $0; if (!more) exit }' "$1" |
    sed 's/^[^:]*://' | grep -oE '(\\.|[^ \\])+'
}

# The targets of the first rule of a depfile.
rule_targets() { tr -d '\n' <"$1" | sed 's/:.*//; s/ \\ / /g'; }

# usage: like HOST_COMPILER DRIVER ARGUMENT...
# Both give the same stdout, stderr and exit status.
like() {
  local program status n=0
  for program in "$1" "$2"; do
    status=0
    n=$((n + 1))
    "$program" "${@:3}" </dev/null >"$test_dir/out$n" 2>"$test_dir/err$n" || status=$?
    echo "exit $status" >>"$test_dir/err$n"
  done
  if ! diff "$test_dir"/out{1,2} >&2 || ! diff "$test_dir"/err{1,2} >&2; then
    fail "line ${BASH_LINENO[0]}: $2 differs from $1 for: ${*:3}"
  fi
}
like_gcc() { like gcc gpucc "$@"; }

# Makes gpucc meet an nvcc whose listing has a step that no gpucc knows.
use_future_nvcc() {
  write_script "$test_dir/future/nvcc" <<END
'$(toolkit_bin)/nvcc' "\$@" || exit
if [[ " \$* " == *" --dryrun "* ]]; then echo '#\$ future-tool --input x' >&2; fi
END
  export GPUCC_CUDA_COMPILER=$test_dir/future/nvcc
}

# Writes two sources that need a device link: use.cu has main and a kernel, which calls def.cu.
write_rdc_sources() {
  echo '__device__ int twice(int n) { return 2 * n; }' >def.cu
  cat >use.cu <<END
__device__ int twice(int);
__global__ void use(int* p) { *p = twice(*p); }
int main() {}
END
}

# usage: has_kernel FILE NAME
has_kernel() {
  kernels "$1" >"$test_dir/kernels"
  grep -qF -- "$2(" "$test_dir/kernels" ||
    fail "line ${BASH_LINENO[0]}: no code for $2 in $1, which has: $(cat "$test_dir/kernels")"
}
