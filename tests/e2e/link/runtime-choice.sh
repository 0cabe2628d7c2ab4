#!/usr/bin/env bash
# --cudart chooses the runtime, and one that the line names already is not doubled.
# shellcheck source=tests/e2e/lib/driver.sh
source "$(dirname "$0")/../lib/driver.sh"

cat >main.cc <<'END'
#include <cuda_runtime.h>
int main() { return cudaGetErrorName(cudaSuccess) == nullptr; }
END
gpucc -c main.cc
runtime() {
  quietly gpucc "$@" -o app
  env -u LD_LIBRARY_PATH ./app
  nm app >symbols
  case $(needed app),$(count symbols ' [Tt] cudaGetErrorName') in
    *libcudart.so*,0) echo shared ;;
    *libcudart.so*) echo both ;;
    *,1) echo static ;;
  esac
}
equal "$(runtime main.o)" static
equal "$(runtime main.cc)" static
equal "$(runtime main.o --cudart=static)" static
equal "$(runtime main.o --cudart=shared)" shared
equal "$(runtime main.cc -cudart shared)" shared
equal "$(runtime main.o -lcudart)" shared
equal "$(runtime main.o -lcudart_static --cudart=shared)" static

gpucc -flto -c main.cc -o lto.o
equal "$(runtime -flto lto.o)" static

exits 1 gpucc main.o --cudart=none 2>err
has err 'undefined.*cudaGetErrorName'
