#!/usr/bin/env bash
# CMake 4 keeps nvcc, with gpucc as its launcher.
# shellcheck source=tests/e2e/lib/builds.sh
source "$(dirname "$0")/../lib/builds.sh"

use_cmake_4
cmake_builds launcher Ninja
