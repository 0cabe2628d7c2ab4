#!/usr/bin/env bash
# Whichever step fails, gpucc exits 1 with that step's message and leaves no output or temporary.
# shellcheck source=tests/e2e/lib/driver.sh
source "$(dirname "$0")/../lib/driver.sh"

echo '#include "missing.h"' >preprocess.cu
printf '#if __CUDA_ARCH__ == 800\nint x = undeclared;\n#endif\n' >device.cu
printf '#ifndef __CUDA_ARCH__\nint x = undeclared;\n#endif\n' >front.cu
echo '__global__ void k() { asm volatile("bad_opcode;"); }' >ptxas.cu
echo 'void f() { asm("bad_opcode"); }' >host.cu
mkdir out

# usage: fails_cleanly MESSAGE ARGUMENT...
fails_cleanly() {
  exits 1 cu -MD "${@:2}" -o out/a 2>err
  has err "$1"
  test ! -e out/a
  equal "$(find out -type f ! -name '*.d')" ""
  no_temporaries
}
fails_cleanly 'preprocess.cu:1.*missing.h' -c preprocess.cu
fails_cleanly 'device.cu\(2\).*undeclared' -c device.cu
fails_cleanly 'front.cu\(2\).*undeclared' -c front.cu
fails_cleanly 'bad_opcode' -c ptxas.cu
fails_cleanly 'bad_opcode' -c host.cu
fails_cleanly 'device.cu\(2\).*undeclared' --time=times.csv -c device.cu
fails_cleanly 'undefined.*main' k.cu
fails_cleanly 'missing.h' k.cu preprocess.cu m.cc
