#!/usr/bin/env bash
# bash and zsh complete options, their values, subcommands and files.
# shellcheck source=tests/e2e/lib/driver.sh
source "$(dirname "$0")/../lib/driver.sh"

PATH=$bin_dir:$PATH
gpucc --help=bash >completion.bash
# usage: in_bash LINE
in_bash() {
  bash -c 'source completion.bash
    COMP_LINE=$1 COMP_POINT=${#1}
    read -ra COMP_WORDS <<<"${1//=/ = }"
    COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
    _gpucc
    echo "${COMPREPLY[@]}"' - "$1"
}
equal "$(in_bash 'gpucc -c --gpucc-arc')" --gpucc-archs=
equal "$(in_bash 'gpucc -fgpu-rd')" -fgpu-rdc
equal "$(in_bash 'gpucc --gpucc-prune=v')" verify
equal "$(in_bash 'gpucc --cuda-gpu-arch=sm_86')" sm_86
equal "$(in_bash 'gpucc compd')" compdb
equal "$(in_bash 'gpucc cache sta')" stats
equal "$(in_bash 'gpucc report --t')" --top=
equal "$(in_bash 'gpucc k.')" k.cu

needs_program zsh
mkdir functions
gpucc --help=zsh >functions/_gpucc
# Completion needs a terminal. Each line is typed with a tab, and gpucc is then a function that
# records its words.
cat >type.zsh <<'END'
zmodload zsh/zpty
zpty shell zsh -f -i
zpty -w shell 'fpath=($PWD/functions $fpath); autoload compinit; compinit -u -D'
zpty -w shell 'gpucc() { print -r -- $@ >>typed }'
for line; do zpty -w shell "gpucc $line"$'\t'; done
zpty -w shell exit
while zpty -r shell output; do :; done
END
timeout 300 zsh -f type.zsh --gpucc-arc --gpucc-prune=v compd 'cache sta' '-c k.'
equal "$(paste -sd , typed)" '--gpucc-archs=,--gpucc-prune=verify,compdb,cache stats,-c k.cu'
