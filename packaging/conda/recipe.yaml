# The conda package, for rattler-build. `tools/package --conda` runs it, and sets the variables.
#
# It holds the files of the tarball. Built in the usual way, against shared libraries, it would tie
# each environment that has gpucc to the versions of gRPC and abseil from 2022.

package:
  name: gpucc
  version: ${{ env.get("GPUCC_VERSION") }}

source:
  path: ${{ env.get("GPUCC_TARBALL") }}

build:
  number: 0
  script: cp -a bin lib share "$PREFIX"
  dynamic_linking:
    # The programs already find their libraries from any prefix.
    binary_relocation: false

requirements:
  run:
    - __glibc >=2.28

tests:
  - package_contents:
      bin: [gpucc, gpu++, gpucc-nvcc, gpucc-proxy]
      files: [share/gpucc/gpucc.cmake, share/gpucc/bazel/MODULE.bazel]
  - script:
      - gpucc --help

about:
  summary: A gcc-compatible compiler driver that also compiles GPU code
  license: Apache-2.0
  license_file:
    - share/doc/gpucc/LICENSE
    - share/doc/gpucc/licenses/
