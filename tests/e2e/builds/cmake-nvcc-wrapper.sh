#!/usr/bin/env bash
# CMake 4 with a link named nvcc_wrapper as CXX, which makes its probes CUDA too.
# shellcheck source=tests/e2e/lib/builds.sh
source "$(dirname "$0")/../lib/builds.sh"

use_cmake_4
cmake_builds nvcc_wrapper 'Unix Makefiles'
