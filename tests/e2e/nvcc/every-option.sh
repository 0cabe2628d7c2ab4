#!/usr/bin/env bash
# Every option in `nvcc --help` is planned, compiles nothing, or falls back for a stated reason.
# shellcheck source=tests/e2e/lib/driver.sh
source "$(dirname "$0")/../lib/driver.sh"

touch empty.h empty.txt
mkdir folder

# usage: example OPTION PLACEHOLDER
# Prints words that nvcc takes for the option, given what its help shows after the name.
example() {
  case $1 in
    --x) echo "$1 cu" ;;
    --std) echo "$1 c++17" ;;
    --pre-include) echo "$1 empty.h" ;;
    --options-file) echo "$1 empty.txt" ;;
    --dependency-output | --dependency-target-name) echo "-MD $1 k.d" ;;
    --generate-dependency-targets) echo "-MD $1" ;;
    --compiler-bindir) echo "$1 g++" ;;
    --archiver-binary) echo "$1 $(command -v ar)" ;;
    --libdevice-directory) echo "$1 $nvvm/libdevice" ;;
    --target-directory) echo "$1 $(uname -m)-linux" ;;
    --optimization-info) echo "$1 inline" ;;
    --Ofast-compile) echo "$1 max" ;;
    --dopt) echo "$1 on" ;;
    --gen-opt-lto | --ltoir) echo "-dlto -rdc=true $1" ;;
    --dlink-time-opt | --lto | --relocatable-ptx) echo "-rdc=true $1" ;;
    --compiler-options) echo "$1 -fPIC" ;;
    --ptxas-options | --nvlink-options) echo "$1 -v" ;;
    --gpu-architecture) echo "$1 sm_80" ;;
    --gpu-code) echo "-arch compute_80 $1 sm_80" ;;
    --generate-code) echo "$1 arch=compute_80,code=sm_80" ;;
    --Werror) echo "$1 all-warnings" ;;
    --compress-mode) echo "$1 size" ;;
    --sanitize) echo "$1 memcheck" ;;
    --qpp-config) echo "$1 8.3.0,gcc_ntoaarch64le" ;;
    --maxrregcount | --diag-* | --ftemplate-* | --jump-table-density) echo "$1 64" ;;
    *)
      case $2 in
        '{'*) echo "$1 $(grep -oE '[a-z0-9+-]+' <<<"$2" | sed -n 1p)" ;;
        '<number>' | '<level>') echo "$1 2" ;;
        '<directory>' | '<path>'*) echo "$1 folder" ;;
        '<'* | entry*) echo "$1 name" ;;
        *) echo "$1" ;;
      esac
      ;;
  esac
}

# usage: outcome OPTION PLACEHOLDER
outcome() {
  local words
  read -ra words < <(example "$@")
  case $1 in
    --cuda | --cubin | --fatbin | --ptx | --optix-ir | --ltoir | --preprocess | --link | --lib) ;;
    --generate-dependencies | --generate-nonsystem-dependencies | --device-link | --run) ;;
    --device-[cw]) ;;
    --compile-as-tools-patch) words+=(-cubin) ;;
    *) words+=(-c) ;;
  esac
  if ! gpucc "$nvcc" -### --gpucc-explain=1 "${words[@]}" k.cu 2>plan; then
    # Then nvcc must refuse it as well.
    no "$nvcc" "${words[@]}" k.cu 2>/dev/null
    echo refused
  elif grep -q 'the line compiles no CUDA source' plan; then
    echo no-compile
  elif grep -q 'nvcc runs whole' plan; then
    has plan "nvcc runs whole: $1: [a-z]+ [a-z]+"
    lacks plan 'gpucc does not know'
    echo whole
  else
    has plan ' -E '
    echo planned
  fi
}

toolkits=("$(toolkit_bin)")
[[ -z ${GPUCC_TEST_SLOW:-} ]] || toolkits+=("$dev_dir"/cuda-12.{0,9}/bin)
for bin in "${toolkits[@]}"; do
  nvcc=$bin/nvcc
  nvvm=$bin/../nvvm
  "$nvcc" --help | grep '^--' | while read -r option placeholder _; do
    result=$(outcome "$option" "$placeholder")
    echo "$result $option"
  done >outcomes
  (($(count outcomes '^planned') > 90)) || fail "$(cat outcomes)"
  for kind in planned no-compile whole refused; do sed -n "s/^$kind //p" outcomes | sort >$kind; done
  only() { equal "$(comm -23 "$1" <(printf '%s\n' "${@:2}" | sort) | xargs)" ""; }
  only no-compile --preprocess --dryrun --clean-targets --list-gpu-{arch,code} --help --version
  only whole --cuda --device-link --lib --run --verbose --keep --keep-dir --save-temps --time \
    --libdevice-directory --fdevice-{syntax-only,time-trace} --{input-,dependency-,}drive-prefix
  only refused --dont-use-profile --use-local-env --force-cl-env-setup --qpp-config
done
