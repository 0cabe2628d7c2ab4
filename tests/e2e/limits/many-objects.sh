#!/usr/bin/env bash
# A link takes 5,000 objects with kernels, on a line too long for the kernel.
# shellcheck source=tests/e2e/lib/driver.sh
source "$(dirname "$0")/../lib/driver.sh"

echo '__global__ void kernel_0000(int* p) { *p = 1; }' >one.cu
gcc -c m.cc

# usage: link_copies COUNT OPTION...
# Each copy of the object gets a kernel name and a module id of its own.
link_copies() {
  cu --no-compress "${@:2}" -c one.cu
  python3 - "$1" >objects.rsp <<'PYTHON'
import pathlib, re, sys
original = pathlib.Path("one.o").read_bytes()
folder = pathlib.Path("x" * 250, "y" * 250)
folder.mkdir(parents=True, exist_ok=True)
for i in range(int(sys.argv[1])):
    copy = re.sub(rb"[0-9a-f]{4}_gpucc", b"%04d_gpucc" % i, original)
    (folder / f"{i}.o").write_bytes(copy.replace(b"kernel_0000", b"kernel_%04d" % i))
    print(folder / f"{i}.o")
PYTHON
  gpucc m.o @objects.rsp -o app
  ./app
  cuobjdump -symbols app >symbols
  equal "$(count symbols 'STO_ENTRY +_Z11kernel_')" "$1"
}
link_copies 5000
# From about a thousand, nvcc would hand nvlink a file of options.
link_copies "$([[ -n ${GPUCC_TEST_SLOW:-} ]] && echo 5000 || echo 1250)" -fgpu-rdc
no_temporaries
