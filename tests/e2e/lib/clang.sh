# shellcheck shell=bash
# For tests of clang as the CUDA compiler. Source it after test.sh. It sets `clang` to the newest one.
clang=$(compgen -c clang++- | grep -E '^clang\+\+-[0-9]+$' | sort -uV | tail -n 1) ||
  skip "run tools/install clang"
cuda_bin=$(dirname "$(realpath "$(command -v nvcc)")")
cuda_root=$(dirname "$cuda_bin")
# conda keeps the headers apart from the programs.
[[ -f $cuda_root/include/cuda_runtime.h ]] || cuda_root=$(echo "$cuda_root"/targets/*-linux)
if [[ -d $cuda_root/include/cccl ]] && ((${clang##*-} < 21)); then
  skip "CUDA 13 needs clang 21 or later"
fi
export GPUCC_CUDA_COMPILER=clang

clang_alone() {
  "$clang" --cuda-path="$cuda_root" -Wno-unknown-cuda-version -isystem "$cuda_root/include/cccl" "$@"
}

# usage: same_sass_as_clang "80 86" SOURCE OPTION...    It needs sass.sh.
same_sass_as_clang() {
  local arch options=("${@:3}") expected=()
  for arch in $1; do
    options+=("--cuda-gpu-arch=sm_$arch")
    expected+=("sm_$arch")
  done
  GPUCC_CACHE=0 gpucc "${options[@]}" -c "$2" -o ours.o
  clang_alone "${options[@]}" -c "$2" -o theirs.o
  sass_by_kernel ours.o >ours.sass
  sass_by_kernel theirs.o >theirs.sass
  equal "$(cut -f1 theirs.sass | sort -uV | xargs)" "${expected[*]}"
  diff ours.sass theirs.sass >difference || fail "$2 differs from clang's: $(head -20 difference)"
  echo "${2##*/}: $(cut -f1,2 ours.sass | uniq | wc -l) functions have the same SASS as $clang's"
}
