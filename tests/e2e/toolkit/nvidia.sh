#!/usr/bin/env bash
# A toolkit as NVIDIA's installer lays it out, with its files under targets/, reached through
# a link.
# shellcheck source=tests/e2e/lib/toolkit.sh
source "$(dirname "$0")/../lib/toolkit.sh"

root=$test_dir/cuda-99.0
target=$root/targets/$(uname -m)-linux
install_toolkit "$root/bin" "$root/nvvm" "$target/include" "$target/lib"
ln -s "$target/include" "$root/include"
ln -s "$target/lib" "$root/lib64"
ln -s "$root" "$test_dir/cuda"
builds_with "$root" --cuda-path="$test_dir/cuda"
