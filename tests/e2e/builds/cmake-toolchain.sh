#!/usr/bin/env bash
# CMake with the toolchain file: gpucc-nvcc as CUDA compiler, with separable compilation.
# shellcheck source=tests/e2e/lib/builds.sh
source "$(dirname "$0")/../lib/builds.sh"

cmake_builds toolchain 'Unix Makefiles'
has build/CMakeFiles/kernels.dir/build.make "$bin_dir/gpucc-nvcc"
has build/CMakeFiles/app.dir/link.txt "$bin_dir/gpu\+\+"
