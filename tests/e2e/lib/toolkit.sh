# shellcheck shell=bash
# driver.sh, and helpers that lay the default toolkit's files out as other packagers do.
# shellcheck source=tests/e2e/lib/driver.sh
source "$(dirname "${BASH_SOURCE[0]}")/driver.sh"

real_bin=$(toolkit_bin)
real_root=$(dirname "$real_bin")
real_include=$(dirname "$(gpucc -M -x cuda /dev/null | grep -oE '\S+/cuda_runtime\.h' | sed -n 1p)")
real_runtime=$(find -L "$real_include"/../lib* -maxdepth 1 -name libcudart_static.a -print -quit)
real_lib=$(dirname "$(realpath "$real_runtime")")
unset LIBRARY_PATH LD_LIBRARY_PATH

# usage: lay_out BIN NVVM INCLUDE LIB
# nvcc is a copy, since a link would lead gpucc back to the original. The rest are links, but for
# cudafe++, by which toolkit_bin knows a toolkit.
lay_out() {
  mkdir -p "$1" "$3" "$4" "$(dirname "$2")"
  cp "$real_bin"/{nvcc,cudafe++} "$1"
  ln -s "$real_bin"/{ptxas,fatbinary,nvlink,crt} "$1"
  ln -s "$real_root/nvvm" "$2"
  ln -s "$real_include"/* "$3"
  ln -s "$real_lib"/{libcudart.so.*,libcudart_static.a,libcudadevrt.a} "$4"
}

# usage: write_profile BIN NVVM INCLUDE LIB
write_profile() {
  cat >"$1/nvcc.profile" <<END
TOP = \$(_HERE_)/..
CICC_PATH = $2/bin
NVVMIR_LIBRARY_DIR = $2/libdevice
PATH += \$(CICC_PATH):\$(_HERE_):
INCLUDES += "-I$3" \$(_SPACE_)
SYSTEM_INCLUDES += "-isystem" "$3/cccl" \$(_SPACE_)
LIBRARIES =+ \$(_SPACE_) "-L$4"
END
}

# usage: install_toolkit BIN NVVM INCLUDE LIB
install_toolkit() {
  lay_out "$@"
  write_profile "$@"
}

# usage: builds_with ROOT OPTION...
# A CUDA source and a host source that calls the runtime build with the toolkit under ROOT.
builds_with() {
  echo '#include <cuda_runtime.h>
int main() { return cudaGetErrorName(cudaSuccess) == nullptr; }' >main.cc
  cu "${@:2}" -fgpu-rdc -MD -c k.cu main.cc
  has k.d "$1/.*cuda_runtime.h"
  gpucc "${@:2}" -v -E m.cc 2>folders >/dev/null
  has folders "^ $1/(.*/)?include\$"
  for runtime in static shared; do
    gpucc "${@:2}" --cudart=$runtime main.o k.o -Wl,--trace -o app >inputs
    has inputs "$1/.*libcudart"
    ./app
  done
  has_kernel app k
}
