#!/usr/bin/env bash
# The nvcc on PATH may be a link, a script, or a stand-in that leads back to gpucc.
# shellcheck source=tests/e2e/lib/toolkit.sh
source "$(dirname "$0")/../lib/toolkit.sh"

root=$test_dir/cuda
install_toolkit "$root/bin" "$root/nvvm" "$root/include" "$root/lib64"
mkdir link self
ln -s "$root/bin/nvcc" link/nvcc
ln -s "$GPUCC" self/nvcc
write_script shim/nvcc <<END
real=$root/bin/nvcc
"\$real" -DFROM_SHIM "\$@"
END
write_script back/nvcc <<<"exec '$bin_dir/gpucc-nvcc' \"\$@\""

for folder in link shim self back; do
  PATH=$PWD/$folder:$PWD/link:$PATH timeout 60 "$GPUCC" -M k.cu >$folder.d
  has $folder.d "$root/include/cuda_runtime.h"
done

PATH=$PWD/shim:$PATH builds_with "$root"
PATH=$PWD/shim:$PATH cu -E -dM k.cu >macros
has macros FROM_SHIM
