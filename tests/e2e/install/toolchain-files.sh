#!/usr/bin/env bash
# The manual, the completions and the toolchain files are installed where their tools look, and the
# Bazel module is the one that a registry gets.
# shellcheck source=tests/e2e/lib/install.sh
source "$(dirname "$0")/../lib/install.sh"

env -u DESTDIR cmake --install "$install_dir" --prefix "$PWD/prefix" >install.log
has prefix/share/man/man1/gpucc.1 '^\.TH GPUCC 1'
has prefix/share/bash-completion/completions/gpucc '^complete '
has prefix/share/zsh/site-functions/_gpucc '^#compdef gpucc'

"$repo_dir/tools/bazel-registry" registry file:///registry
tar -xzf registry/*.tar.gz
diff -r --exclude=examples gpucc-bazel-* prefix/share/gpucc/bazel
test -x prefix/share/gpucc/bazel/toolchain_configs/bazel/parse_header.sh

mkdir project
echo 'cmake_minimum_required(VERSION 3.22)
project(p C)' >project/CMakeLists.txt
cmake -S project -B cmake --toolchain "$PWD/prefix/share/gpucc/gpucc.cmake" >log
has log "C compiler: $PWD/prefix/bin/gpucc"

needs_program meson
echo "project('p', 'c')" >project/meson.build
PATH=$PWD/prefix/bin:$PATH XDG_DATA_DIRS=$PWD/prefix/share meson setup meson project \
  --native-file gpucc.ini >log
has log 'C compiler for the host machine: gpucc'
