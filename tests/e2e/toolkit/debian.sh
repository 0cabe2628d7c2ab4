#!/usr/bin/env bash
# A toolkit as Debian lays it out: spread over the system's folders, behind a script named nvcc.
# shellcheck source=tests/e2e/lib/toolkit.sh
source "$(dirname "$0")/../lib/toolkit.sh"

usr=$test_dir/usr
private=$usr/lib/nvidia-cuda-toolkit
install_toolkit "$private/bin" "$private/nvvm" "$usr/include" "$usr/lib/$(uname -m)-linux-gnu"
write_script "$usr/bin/nvcc" <<<"exec $private/bin/nvcc \"\$@\""
PATH=$usr/bin:$PATH builds_with "$usr"
equal "$(toolkit_bin --cuda-path="$usr")" "$private/bin"
