#!/usr/bin/env bash
# Meson with the native file.
# shellcheck source=tests/e2e/lib/builds.sh
source "$(dirname "$0")/../lib/builds.sh"

needs_program meson
configure meson setup build project --native-file "$repo_dir/toolchain_configs/meson/gpucc.ini"
has log 'C compiler for the host machine: gpucc \(gcc'
has log 'C\+\+ compiler for the host machine: gpu\+\+ \(gcc'
has log 'Cuda compiler for the host machine: gpucc-nvcc \(nvcc'
grep -A 1 '^rule cuda_COMPILER' build/build.ninja | grep -q DEPFILE || no_cuda_depfiles=1
builds_and_rebuilds build/app ninja -C build -j 1
