# shellcheck shell=bash
# Compares gpucc's machine code with nvcc's. Source it after test.sh.

# One line for each instruction word: target, function, position, text. Functions are sorted, and the
# module id, which gpucc chooses differently, is taken out of their names.
sass_by_kernel() {
  cuobjdump -sass "$1" 2>/dev/null | c++filt | sed -E 's/_INTERNAL_[A-Za-z0-9_]*/_INTERNAL/g' |
    awk '/^arch = / { arch = $3; name = "" }
         /Function : / { sub(/.*Function : /, ""); name = $0; n = 0; next }
         name != "" && /\/\*/ { $1 = $1; printf "%s\t%s\t%08d\t%s\n", arch, name, n++, $0 }' | sort
}

# usage: same_sass NVCC "80 86" SOURCE OPTION...
same_sass() {
  local nvcc=$1 source=$3 arch ours=() theirs=() expected=()
  for arch in $2; do
    ours+=("--cuda-gpu-arch=sm_$arch")
    theirs+=(-gencode "arch=compute_$arch,code=sm_$arch")
    expected+=("sm_$arch")
  done
  GPUCC_CACHE=0 gpucc --gpucc-cuda-compiler="$nvcc" --gpucc-explain=1 "${ours[@]}" "${@:4}" \
    -c "$source" -o ours.o 2>explanation || fail "$(cat explanation)"
  lacks explanation 'nvcc runs whole'
  "$nvcc" -t0 "${theirs[@]}" "${@:4}" -c "$source" -o theirs.o
  sass_by_kernel ours.o >ours.sass
  sass_by_kernel theirs.o >theirs.sass
  equal "$(cut -f1 theirs.sass | sort -uV | xargs)" "${expected[*]}"
  diff ours.sass theirs.sass >difference || fail "$source differs from nvcc's: $(head -20 difference)"
  echo "${source##*/}: $(cut -f1,2 ours.sass | uniq | wc -l) functions have the same SASS as $nvcc's"
}

# Sets the array `toolkits` to the nvcc of the default toolkit and of CUDA 12.9.
find_toolkits() {
  needs_installed cuda-12.9
  # shellcheck disable=SC2034,SC2154 # Set for the test; dev_dir comes from test.sh.
  toolkits=("$(command -v nvcc)" "$dev_dir/cuda-12.9/bin/nvcc")
}
