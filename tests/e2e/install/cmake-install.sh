#!/usr/bin/env bash
# cmake --install gives all three names, which need only libc and work wherever they are moved.
# shellcheck source=tests/e2e/lib/install.sh
source "$(dirname "$0")/../lib/install.sh"

env -u DESTDIR cmake --install "$install_dir" --prefix "$PWD/prefix" >install.log
works_after_moving prefix
