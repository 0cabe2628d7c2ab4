#!/usr/bin/env bash
# When nvcc rejects the host compiler, the error names an installed one that would do, and the way
# to choose it for this kind of line. Each remedy is tried.
# shellcheck source=tests/e2e/lib/driver.sh
source "$(dirname "$0")/../lib/driver.sh"

needs_installed cuda-12.0
needs_installed conda-gcc
needs_program strace
# CUDA 12.0 takes gcc up to 12 and clang up to 14.
export CUDA_PATH=$dev_dir/cuda-12.0
nvcc=$CUDA_PATH/bin/nvcc
new=$dev_dir/conda-gcc/bin/x86_64-conda-linux-gnu-g++
"$nvcc" -ccbin /usr/bin/g++ -c k.cu 2>/dev/null || skip "CUDA 12.0 rejects the system's gcc"
version=$(/usr/bin/g++ -dumpfullversion)

# usage: hinted PREFIX    the word that follows PREFIX in the hint
hinted() { grep -oP -- "^hint: .*?$1\\K[^ ,;)]+" err || fail "line ${BASH_LINENO[0]}: $(cat err)"; }

GPUCC_HOST_COMPILER=$new refuses 'rejects the host compiler.*conda' cu -c k.cu
has err '^note: gcc versions later than 12 are not supported$'
has err "^hint: it accepts gcc $version: "
old=$(hinted GPUCC_HOST_COMPILER=)
equal "$(realpath "$old")" "$(realpath /usr/bin/g++)"
GPUCC_HOST_COMPILER=$old quietly cu -c k.cu

cp k.cu second.cu
refuses rejects cu -ccbin "$new" -c k.cu second.cu
lacks err GPUCC_HOST_COMPILER
GPUCC_HOST_COMPILER=$new quietly cu "--gpucc-host-compiler=$(hinted --gpucc-host-compiler=)" -c k.cu
refuses rejects env PWD=/proc/self/cwd GPUCC_HOST_COMPILER="$new" "$GPUCC" -c k.cu
equal "$(hinted --repo_env=GCC_HOST_COMPILER_PATH=)" "$old"

refuses rejects gpucc-nvcc -ccbin "$new" -c k.cu
lacks err gpucc-host-compiler
quietly gpucc-nvcc -ccbin "$(hinted '-ccbin ')" -c k.cu
refuses rejects gpucc "$nvcc" -ccbin "$new" k.cu m.cc -o app
equal "$(hinted '-ccbin ')" "$old"

# nvcc runs this line whole. Another fault in it is not blamed on the compiler.
refuses rejects gpucc-nvcc -ccbin "$new" --keep -c k.cu
echo 'wrong' >bad.cu
no gpucc-nvcc -ccbin "$new" -allow-unsupported-compiler --keep -c bad.cu 2>err
lacks err rejects

mkdir project
printf 'cmake_minimum_required(VERSION 3.22)\nproject(p CUDA)\n' >project/CMakeLists.txt
cmake_with() {
  cmake -S project -B "$2" -DCMAKE_CUDA_COMPILER="$bin_dir/gpucc-nvcc" \
    -DCMAKE_CUDA_HOST_COMPILER="$1" -DCMAKE_CUDA_ARCHITECTURES=80 >log 2>&1
}
no cmake_with "$new" rejected
tr -s ' \n' ' ' <log >joined
has joined "it accepts gcc $version: .*-DCMAKE_CUDA_HOST_COMPILER=${old//+/\\+}\\)"
cmake_with "$old" accepted

exits 1 gpucc doctor cuda --gpucc-host-compiler="$new" >out
has out "it accepts gcc $version: set host-compiler to ${old//+/\\+}"
refuses 'does not accept' gpucc configure --yes --gpucc-host-compiler="$new"
equal "$(hinted 'set host-compiler to ')" "$old"

# A rejected clang is replaced by an older clang, if nvcc works with one.
if command -v clang++-22 >/dev/null && "$nvcc" -ccbin clang++-14 -c k.cu 2>/dev/null; then
  refuses rejects gpucc-nvcc -ccbin clang++-22 -c k.cu
  has err '^hint: it accepts clang 14'
  quietly gpucc-nvcc -ccbin "$(hinted '-ccbin ')" -c k.cu
fi

# With no compiler for the same processor, none is named.
write_script riscv-g++ <<'END'
[[ $1 != -dumpmachine ]] || exec echo riscv64-linux-gnu
exec g++ -U__GNUC__ -D__GNUC__=99 "$@"
END
refuses rejects gpucc-nvcc -ccbin "$PWD/riscv-g++" -c k.cu
has err '^hint: use a newer toolkit, or install a compiler that this one accepts and pass -ccbin PATH'

# A compile that succeeds, or fails for another reason, looks for no compiler.
for line in '-c k.cu' '--keep -c k.cu' '-c bad.cu'; do
  # shellcheck disable=SC2086
  GPUCC_CACHE=0 strace -f -s 500 -e trace=execve -o calls "$bin_dir/gpucc-nvcc" $line 2>err || true
  has calls '/cicc"|/cudafe\+\+"'
  lacks calls 'dumpmachine|host_config\.h'
done
no_temporaries
