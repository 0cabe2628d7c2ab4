#!/usr/bin/env bash
# A toolkit and a host compiler may sit in folders with a space in their name.
# shellcheck source=tests/e2e/lib/toolkit.sh
source "$(dirname "$0")/../lib/toolkit.sh"

root="$test_dir/my cuda"
install_toolkit "$root/bin" "$root/nvvm" "$root/include" "$root/lib64"
write_script 'my tools/gcc' <<<'exec gcc "$@"'
quietly cu --cuda-path="$root" --gpucc-host-compiler='my tools/gcc' k.cu m.cc -o app
./app
has_kernel app k
