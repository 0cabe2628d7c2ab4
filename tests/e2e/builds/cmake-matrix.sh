#!/usr/bin/env bash
# Every role, with both CMake versions and both generators.
# shellcheck source=tests/e2e/lib/builds.sh
source "$(dirname "$0")/../lib/builds.sh"

needs_slow
needs_installed cmake-4
for version in system 4; do
  if [[ $version == 4 ]]; then use_cmake_4; fi
  for generator in Ninja 'Unix Makefiles'; do
    for role in toolchain launcher cxx nvcc_wrapper; do
      echo "CMake $version, $generator, $role"
      rm -rf build project "$GPUCC_CACHE_DIR"
      cp -r "$repo_dir/tests/e2e/builds/project" .
      cmake_builds "$role" "$generator"
    done
  done
done
