#!/usr/bin/env bash
# CMake with the toolchain file: gpucc-nvcc as CUDA compiler, with separable compilation.
# shellcheck source=tests/e2e/lib/builds.sh
source "$(dirname "$0")/../lib/builds.sh"

cmake_builds toolchain 'Unix Makefiles'
has build/CMakeFiles/kernels.dir/build.make "$bin_dir/gpucc-nvcc"
has build/CMakeFiles/app.dir/link.txt "$bin_dir/gpu\+\+"

# CC and CXX choose the host compilers, also for later runs of CMake that lack the variables.
needs_program clang
mkdir plain
echo 'cmake_minimum_required(VERSION 3.22)
project(plain C CXX)
add_library(plain a.c b.cc)' >plain/CMakeLists.txt
echo 'int c = __clang__ + FROM_CC;' >plain/a.c
echo 'int cxx = __clang__;' >plain/b.cc
CC='ccache clang -DFROM_CC=1' CXX=clang++ configure cmake -S plain -B plain/build \
  --toolchain "$repo_dir/toolchain_configs/cmake/gpucc.cmake"
has log 'CXX compiler identification is Clang'
configure cmake plain/build
logged cmake --build plain/build
has log 'b.cc: ran host compile'
