#!/usr/bin/env bash
# 50,000 arguments reach the host compiler and every pass of a CUDA compile.
# shellcheck source=tests/e2e/lib/driver.sh
source "$(dirname "$0")/../lib/driver.sh"

# gcc itself takes no more than 128 KiB of options.
needs_program clang++
export GPUCC_HOST_COMPILER=clang++
seq -f '-DA_MACRO_WITH_A_NAME_SO_LONG_THAT_NO_COMMAND_LINE_HOLDS_ALL_%g' 50000 >macros.rsp
gpucc @macros.rsp -E -dM m.cc >defined
equal "$(count defined A_MACRO_WITH)" 50000

echo "__device__ int last = $(tail -n 1 macros.rsp | cut -c 3-);" | cat - k.cu >a.cu
cu @macros.rsp -c a.cu
has_kernel a.o k
cu @macros.rsp --gpucc-explain=1 -c a.cu 2>why
has why 'full hit$'
no_temporaries
