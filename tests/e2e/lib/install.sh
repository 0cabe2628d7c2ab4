# shellcheck shell=bash
# toolkit.sh, and helpers for the tests of an installed gpucc.
# shellcheck source=tests/e2e/lib/toolkit.sh
source "$(dirname "${BASH_SOURCE[0]}")/toolkit.sh"

build_dir=${GPUCC_BUILD_DIR:-$repo_dir/build}
[[ -f $build_dir/cmake_install.cmake ]] || skip "there is no build folder: set GPUCC_BUILD_DIR"

# CMake's install script writes a manifest into the build folder. A copy that writes it here keeps
# the tests from racing with each other and from replacing that of a real installation.
install_dir=$test_dir/install
mkdir "$install_dir"
sed "s,\"[^\"]*/\${CMAKE_INSTALL_MANIFEST}\",\"$install_dir/manifest\"," \
  "$build_dir/cmake_install.cmake" >"$install_dir/cmake_install.cmake"

# usage: package GENERATOR
# With any other CMake generator than Ninja, CPack would first start a build.
package() {
  cpack --config "$build_dir/CPackConfig.cmake" -G "$1" -B "$PWD/packages" \
    -D CPACK_CMAKE_GENERATOR=Ninja -D "CPACK_INSTALL_CMAKE_PROJECTS=$install_dir;gpucc;ALL;/" \
    >cpack.log 2>&1 || fail "$(cat cpack.log)"
}

# usage: works_after_moving PREFIX
works_after_moving() {
  local program
  mv "$1" moved
  test -s moved/share/doc/gpucc/LICENSE
  GPUCC=$PWD/moved/bin/gpucc
  bin_dir=$PWD/moved/bin
  equal "$(realpath "$bin_dir"/{gpu++,gpucc-nvcc} | sort -u)" "$GPUCC"
  readelf -d "$GPUCC" >dynamic
  lacks dynamic 'RPATH|RUNPATH'
  for program in "$GPUCC" "$bin_dir/gpucc-proxy"; do needed "$program"; done | xargs -n 1 >libraries
  no grep -vE '^(libc|libm|libpthread|libdl|librt|ld-linux.*)\.so' libraries

  gpu++ --cuda-gpu-arch=sm_80 k.cu m.cc -o app
  ./app
  has_kernel app k
  like real_nvcc gpucc-nvcc --version
}
