#!/usr/bin/env bash
# A settings file that another user owns cannot name a program, unless GPUCC_CONFIG chooses it.
# shellcheck source=tests/e2e/lib/driver.sh
source "$(dirname "$0")/../lib/driver.sh"

unset GPUCC_CONFIG
export XDG_CONFIG_HOME=$PWD/none
echo 'archs = sm_86' >.gpucc.conf
chown 12345 .gpucc.conf 2>/dev/null || skip "only root can give a file away"
equal "$(planned_images)" elf:86

write_script tools/nvcc <<<'touch ran'
for name in cuda-compiler cuda-path host-compiler; do
  echo "$name = ./tools/nvcc" >.gpucc.conf
  refuses "$name.*another user" gpucc -c k.cu
  test ! -e ran
done

GPUCC_CONFIG=.gpucc.conf gpucc -c m.cc
test -e ran
