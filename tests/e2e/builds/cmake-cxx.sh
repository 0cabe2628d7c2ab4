#!/usr/bin/env bash
# CMake with gpucc as CC and CXX, on a project that treats it as Kokkos treats nvcc_wrapper.
# shellcheck source=tests/e2e/lib/builds.sh
source "$(dirname "$0")/../lib/builds.sh"

cmake_builds cxx Ninja
