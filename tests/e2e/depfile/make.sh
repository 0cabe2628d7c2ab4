#!/usr/bin/env bash
# make understands the depfile: odd names, a changed header, and with -MP a removed one.
# shellcheck source=tests/e2e/lib/driver.sh
source "$(dirname "$0")/../lib/driver.sh"

needs_program make
header='a $#b.h'
touch "$header"
printf '#ifdef __CUDA_ARCH__\n#include "%s"\n#endif\n' "$header" >a.cu
cu -MMD -MP -c a.cu
lacks a.d '^a.cu:'
printf 'a.o:\n\ttrue\ninclude a.d\n' >Makefile

make -q a.o
touch -d tomorrow "$header"
exits 1 make -q a.o 2>/dev/null
rm "$header"
exits 1 make -q a.o

cu -MM -MG a.cu >out
has out 'a\\ \$\$\\#b\.h'
