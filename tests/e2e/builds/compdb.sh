#!/usr/bin/env bash
# compdb makes every kind of line readable to clangd, with the macros and folders that it had.
# shellcheck source=tests/e2e/lib/builds.sh
source "$(dirname "$0")/../lib/builds.sh"

needs_program clangd-22
mkdir -p include 'a build'
echo '#define FROM_HEADER 3' >include/header.h
cat >a.cu <<'END'
#include <header.h>
static_assert(FROM_HEADER == A + B && sizeof(TEXT) == 4 && __cplusplus == 202002L);
__global__ void k(float* p) { p[threadIdx.x] = __shfl_xor_sync(~0u, __expf(*p), 1); }
void launch(float* p) { k<<<1, 32>>>(p); }
END
cp a.cu a.cpp
printf '#include <cuda_runtime_api.h>\n#ifdef __CUDACC__\n#error\n#endif\nint n = A;\n' >host.cc
echo "-I../include -DA=1" >'a build/flags.rsp'

# usage: database FILE COMMAND
database() {
  python3 -c 'import json, sys
print(json.dumps([dict(zip(("directory", "file", "command"), sys.argv[1:]))]))' \
    "$PWD/a build" "$PWD/$1" "$2 -c ../$1 -o a.o" >'a build/compile_commands.json'
  quietly gpucc compdb 'a build' -o compile_commands.json
}
check() { clangd-22 --check="$1" --check-lines=1 --enable-config=0 >log 2>&1; }
readable() {
  database "$@"
  check "$1" || fail "$2: $(grep '^E' log)"
  has log 'All checks completed, 0 errors'
}

nvcc_line="-forward-unknown-to-host-compiler --options-file flags.rsp -DB=2,C '-DTEXT=\"a\\,b\"' -std=c++20
  --generate-code=arch=compute_90,code=[sm_90] -gencode arch=compute_86,code=sm_86 -odir out --keep
  -Xcompiler=-fPIC,-fno-gnu-unique,-Wlogical-op --extended-lambda -Xptxas -v"
readable a.cu "ccache gpucc $(toolkit_bin)/nvcc $nvcc_line"
has compile_commands.json '"--cuda-gpu-arch=sm_86"'
cp 'a build/compile_commands.json' .
no check a.cu

gcc_line="@flags.rsp -DB=2 '-DTEXT=\"a,b\"' -std=c++20 -fno-gnu-unique -Werror -lineinfo"
readable a.cpp "gpucc $gcc_line -arch=sm_80"
readable host.cc "gpucc-nvcc $nvcc_line"
readable host.cc "gpucc $gcc_line"
database a.cpp "/some/nvcc_wrapper $gcc_line"
has compile_commands.json '"cuda"'

# Its own output, and other compilers' lines, pass through.
gpucc compdb | diff compile_commands.json -
database host.cc "g++ -fno-gnu-unique"
has compile_commands.json '"command": "g\+\+ -fno-gnu-unique -c'

echo '[{"directory": "/missing", "file": "a.cu", "arguments": ["nvcc", "a.cu"]}]' >stale.json
gpucc compdb stale.json >out 2>err
has err "warning: entry 1 is unchanged: .*'/missing'"
has out '"nvcc"'
echo '[1' >bad.json
refuses 'not a compilation database' gpucc compdb bad.json -o out
has out '"nvcc"'
refuses "cannot read 'missing'" gpucc compdb missing
refuses "does not take '--what'" gpucc compdb --what
