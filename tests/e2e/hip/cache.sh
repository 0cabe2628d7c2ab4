#!/usr/bin/env bash
# HIP compiles are cached target by target.
# shellcheck source=tests/e2e/lib/test.sh
source "$(dirname "$0")/../lib/test.sh"
# shellcheck source=tests/e2e/lib/hip.sh
source "$repo_dir/tests/e2e/lib/hip.sh"

compile() { gpucc --gpucc-explain=1 -c k.hip -MD --offload-arch="$1" 2>why; }
compile gfx906
mv k.o first.o
rm k.d
compile gfx906
has why 'full hit$'
cmp k.o first.o
has k.d hip_runtime.h
compile gfx906,gfx1030
has why 'reused clang gfx906'
has why 'reused host compile'
has why 'ran clang gfx1030'
GPUCC_CACHE=0 compile gfx906
cmp k.o first.o

echo 'one = 1;' >script.ld
gpucc --gpucc-explain=1 -c k.hip --offload-arch=gfx906 -Xoffload-linker script.ld 2>why
has why 'not cached'
