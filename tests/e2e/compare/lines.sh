#!/usr/bin/env bash
# Lines of every style are replayed, and whatever they write stays out of the build folder.
# shellcheck source=tests/e2e/lib/compare.sh
source "$(dirname "$0")/../lib/compare.sh"

echo '-MD -MF listed.d -o listed.o' >build/options.rsp
cp k.cu other.cu
entry ../k.cu ccache "$nvcc" -arch=sm_80 --options-file options.rsp '-Xcompiler=-Wa\,-al=k.lst' -c ../k.cu
entry ../k.cu "$nvcc" -arch=sm_80 --keep --keep-dir . --time=t.csv -odir . -cubin ../k.cu
entry ../k.cu "$nvcc" -arch=sm_80 -dlto -rdc=true ../k.cu ../other.cu ../m.cc -o app
entry ../k.cu "$bin_dir/gpu++" --cuda-gpu-arch=sm_80 @options.rsp -fopt-info-all=k.txt -c ../k.cu
mkdir kokkos
ln -s "$GPUCC" kokkos/nvcc_wrapper
cp k.cu k.cpp
entry ../k.cpp "$PWD/kokkos/nvcc_wrapper" -arch=sm_80 -ok.o -c ../k.cpp

GPUCC_STRICT=1 compare 0
has "$report" '^compared: +5 files'
has "$report" "k.cu: fell back to nvcc: --keep: it asks for nvcc's own intermediate files"
has "$report" '^fell back: +1$'
equal "$(files build)" "compile_commands.json options.rsp"
no_temporaries
