#!/usr/bin/env bash
# A program for three targets holds the very code objects that hipcc gives it.
# shellcheck source=tests/e2e/lib/test.sh
source "$(dirname "$0")/../lib/test.sh"
# shellcheck source=tests/e2e/lib/hip.sh
source "$repo_dir/tests/e2e/lib/hip.sh"

targets=(--offload-arch=gfx906 --offload-arch=gfx90a:xnack+ --offload-arch=gfx1030)
gpucc "${targets[@]}" -cuid=k k.hip m.cc -o ours
# A code object names its linker, and hipcc would take any lld on PATH.
lld=$(gpucc -### -c "${targets[0]}" k.hip 2>&1 | awk '/ -flavor gnu /{ print $1 }')
hipcc "${targets[@]}" -B"${lld%/*}" -cuid=k -c k.hip
gpucc k.o m.cc -o theirs
equal "$(hip_kernels ours)" "gfx1030: wave gfx906: wave gfx90a:xnack+: wave"
code_objects ours a
code_objects theirs b
diff -r a b
readelf -d ours >needs
has needs libamdhip64
./ours
