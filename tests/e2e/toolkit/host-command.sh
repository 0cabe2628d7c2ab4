#!/usr/bin/env bash
# The host compiler may be several words, and nvcc's -ccbin may name it or its folder.
# shellcheck source=tests/e2e/lib/driver.sh
source "$(dirname "$0")/../lib/driver.sh"

write_script launcher <<<"echo \"\$*\" >>'$PWD/calls'; exec \"\$@\""
echo 'static_assert(FROM_SETTING == 1); __global__ void k() {}' >a.cu
quietly cu --gpucc-host-compiler='./launcher gcc -DFROM_SETTING=1' -fgpu-rdc a.cu m.cc -o app
has_kernel app k
has calls ' -c '
has calls ' -o app'

write_script tools/gcc <<<'echo c'
write_script tools/g++ <<<'echo cxx'
equal "$(gpucc -ccbin tools -dumpversion) $(gpu++ -ccbin tools -dumpversion)" "c cxx"
equal "$(gpu++ --gpucc-host-compiler=tools/gcc -dumpversion)" cxx
