#!/usr/bin/env bash
# A worker with nothing installed gives the objects and messages of a local compile.
# shellcheck source=tests/e2e/lib/cluster.sh
source "$(dirname "$0")/../lib/cluster.sh"

start_buildbox
slow_source
compile_like_local -O2 -MD
all_ran_remotely
ran_remotely ptxas

# Line information and debug information name this machine's folders, or what they are mapped to.
mkdir "build folder"
cd "build folder"
echo '__device__ inline int up(int n) { return n + 1; }' >../up.h
while read -ra options; do
  new_source
  printf '#include "../up.h"\n__global__ void g(int* p) { *p = up(*p); }\n' >>a.cu
  compile_like_local "${options[@]}"
  all_ran_remotely
done <<END
-g -lineinfo -fgpu-rdc -march=native
-g -lineinfo --gpucc-base-dir=$test_dir --cuda-gpu-arch=sm_80,sm_86
-g -Wa,--noexecstack -ccbin=clang++
--gpucc-prune=1
END

new_source
compile_like_local -G
ran_here cicc 'full debug information'
ran_remotely cudafe++ "host compile"

# cicc quotes the text that it was sent, but gcc quotes the files.
new_source
echo '__global__ void spare() { int unused; }' >>a.cu
compile_like_local
has why 'warning #177'
ran_remotely cicc
echo 'int host(int unused) { return 0; }' >>a.cu
compile_like_local -Wunused-parameter
ran_here "host compile" 'messages quote local files'

new_source
echo '__global__ void broken() { undeclared(); }' >>a.cu
GPUCC_REMOTE_EXECUTOR=none exits 1 cu -c a.cu 2>local.err
exits 1 cu -c a.cu 2>remote.err
has remote.err undeclared
diff local.err remote.err
no_temporaries
