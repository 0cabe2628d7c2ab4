#!/usr/bin/env bash
# A flag beats the environment, which beats the project's file, the user's and the installation's.
# shellcheck source=tests/e2e/lib/driver.sh
source "$(dirname "$0")/../lib/driver.sh"

mkdir -p prefix/{bin,etc} home/.config/gpucc project/sub/deep
cp "$GPUCC" prefix/bin/gpucc
GPUCC=$PWD/prefix/bin/gpucc
export HOME=$PWD/home
unset GPUCC_CONFIG XDG_CONFIG_HOME
top=$PWD
cp k.cu project/sub/deep
cd project/sub/deep

echo 'archs = sm_75' >"$top/prefix/etc/gpucc.conf"
equal "$(planned_images)" elf:75
echo 'archs = sm_80' >"$HOME/.config/gpucc/gpucc.conf"
equal "$(planned_images)" elf:80
echo 'archs = sm_86' >../../.gpucc.conf
equal "$(planned_images)" elf:86
echo 'archs = sm_87' >../.gpucc.conf
equal "$(planned_images)" elf:87
echo 'archs = sm_89' >chosen.conf
export GPUCC_CONFIG=chosen.conf
equal "$(planned_images)" elf:89
export GPUCC_ARCHS=sm_90
equal "$(planned_images)" elf:90
equal "$(planned_images --gpucc-archs=sm_100)" elf:100
