#!/usr/bin/env bash
# gpucc never takes itself for the host compiler, however it is led there.
# shellcheck source=tests/e2e/lib/driver.sh
source "$(dirname "$0")/../lib/driver.sh"

expected=$(gcc -dumpfullversion)
equal "$(CC=false CXX=false gpucc -dumpfullversion)" "$expected"
equal "$(GPUCC_HOST_COMPILER=$GPUCC gpucc -dumpfullversion)" "$expected"

mkdir links
for name in gcc g++ cc c++; do ln -s "$GPUCC" links/$name; done
PATH=$PWD/links:$PATH g++ --cuda-gpu-arch=sm_80 m.cc k.cu -o app
has_kernel app k

write_script wrappers/gcc <<<"exec '$GPUCC' \"\$@\""
PATH=$PWD/wrappers:$PATH quietly gpucc -c m.cc
GPUCC_HOST_COMPILER=$PWD/wrappers/gcc refuses 'keeps calling gpucc' gpucc -c m.cc
