#!/usr/bin/env bash
# Host code really uses its precompiled header under CMake and Meson, and follows an edit of it.
# shellcheck source=tests/e2e/lib/builds.sh
source "$(dirname "$0")/../lib/builds.sh"

needs_program meson
mkdir -p host/pch
echo '#define VALUE 3' >host/pch/all.h
echo 'int main() { return VALUE; }' >host/main.cpp
cat >host/CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.22)
project(host CXX)
add_executable(app main.cpp)
target_precompile_headers(app PRIVATE pch/all.h)
END
cat >host/meson.build <<'END'
project('host', 'cpp', default_options: ['werror=true'])
executable('app', 'main.cpp', cpp_pch: 'pch/all.h')
END

# -H marks a precompiled header that is used with "!".
export CXX=gpucc CXXFLAGS=-H
configure cmake -S host -B cmake -G Ninja
configure meson setup meson host
for value in 3 4; do
  echo "#define VALUE $value" >host/pch/all.h
  for build in cmake meson; do
    logged ninja -C $build
    has log '^! .*\.gch'
    exits $value $build/app
  done
done
