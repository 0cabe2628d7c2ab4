#!/usr/bin/env bash
# Each target's compile is cached by itself, and never stale.
# shellcheck source=tests/e2e/lib/test.sh
source "$(dirname "$0")/../lib/test.sh"
# shellcheck source=tests/e2e/lib/cache.sh
source "$repo_dir/tests/e2e/lib/cache.sh"
# shellcheck source=tests/e2e/lib/clang.sh
source "$repo_dir/tests/e2e/lib/clang.sh"

mkdir first second
echo '#define VALUE 1' >second/value.h
printf '#include <value.h>\n__global__ void k(int* p) { *p = VALUE; }\n' >a.cu
options=(-Ifirst -Isecond -O2 -lineinfo)
compile "${options[@]}"
mv a.o first.o
strace -f -e trace=execve -o calls "$GPUCC" --gpucc-archs=sm_80 "${options[@]}" -c a.cu -o a.o
equal "$(grep -c execve calls)" 1
cmp a.o first.o

touch a.cu
GPUCC_ARCHS=sm_80,sm_90 compile_right "${options[@]}"
has why 'reused clang sm_80'
has why 'reused host compile'
has why 'ran clang sm_90'

echo '#define VALUE 2' >first/value.h
compile "${options[@]}"
has why 'ran clang sm_80.*value.h appeared'
no cmp -s a.o first.o

echo 'int archs[] = {__CUDA_ARCH_LIST__}; int host_only() { return 1; }' >>a.cu
compile "${options[@]}"
has why 'reused ptxas sm_80'
GPUCC_ARCHS=sm_80,sm_90 compile "${options[@]}"
nm -S a.o >symbols
has symbols '0008 D archs'

printf one >data
printf '%s\n' '#ifndef __CUDA_ARCH__' 'asm(".incbin \"data\"");' '#endif' >a.cu
compile
printf 'second text' >data
compile
has a.o 'second text'
