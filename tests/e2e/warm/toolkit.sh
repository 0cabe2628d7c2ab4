#!/usr/bin/env bash
# A paused process of a replaced toolkit serves no compile, and an unknown version checks itself.
# shellcheck source=tests/e2e/lib/warm.sh
source "$(dirname "$0")/../lib/warm.sh"

real_bin=$(toolkit_bin)
mkdir -p kit/bin
ln -s "${real_bin%/bin}"/{nvvm,targets,include,lib,lib64} kit
ln -s "$real_bin"/{ptxas,fatbinary,nvlink,crt} kit/bin
cp "$real_bin"/{nvcc,nvcc.profile,cudafe++} kit/bin
export GPUCC_CUDA_COMPILER=$PWD/kit/bin/nvcc

# usage: replace_cudafe OLD NEW    for two strings of equal length
replace_cudafe() {
  sed "s/$1/$2/g" "$real_bin/cudafe++" >new
  no cmp -s new "$real_bin/cudafe++"
  chmod +x new
  mv new kit/bin/cudafe++
  sleep 0.1
}

edit_right
edit_right
was_warm cudafe++
replace_cudafe __nv_inited_managed_rt __nv_INITED_managed_rt
edit_right
was_cold cudafe++ 'no paused process'
was_warm cicc
has a.o INITED

# To gpucc, this is version 13.9.
write_script future-nvcc <<END
set -o pipefail
{ '$PWD/kit/bin/nvcc' "\$@" 2>&1 >&3 |
  sed -E 's/VER_MAJOR__=[0-9]+/VER_MAJOR__=13/; s/VER_MINOR__=[0-9]+/VER_MINOR__=9/' >&2; } 3>&1
END
export GPUCC_CUDA_COMPILER=$PWD/future-nvcc
for _ in 1 2 3; do
  write_source $((++edits))
  compile
  has why 'cicc compute_80 started warm.*checked against a cold run'
done
edit_right
has why 'cicc compute_80 started warm, after [0-9]+ kB of text$'

# A front end that behaves differently when it is steered fails the check, and then stays cold.
cat >odd.c <<'END'
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
int main(int argc, char** argv) {
  if (getenv("LD_PRELOAD")) return fputs("steered\n", stderr) < 0 || !fopen(OUTPUT, "w");
  return execv(REAL, argv);
}
END
gcc odd.c -DREAL="\"$real_bin/cudafe++\"" -DOUTPUT='"/proc/self/fd/5/host.cpp"' -o odd
mv odd kit/bin/cudafe++
sleep 0.1
edit_right
lacks why steered
edit_right
was_cold cudafe++ 'failed the self-check'
GPUCC_CUDA_COMPILER=$PWD/kit/bin/nvcc refuses 'cudafe.. .* differs when it starts warm' \
  cu --gpucc-warm=verify -c a.cu
