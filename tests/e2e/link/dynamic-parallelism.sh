#!/usr/bin/env bash
# A kernel that launches a kernel gets the device runtime, named on the line or not.
# shellcheck source=tests/e2e/lib/driver.sh
source "$(dirname "$0")/../lib/driver.sh"

cat >a.cu <<'END'
__global__ void child() {}
__global__ void parent() { child<<<1, 1>>>(); }
int main() {}
END
cu -fgpu-rdc -c a.cu
for library in -lm -lcudadevrt; do
  quietly gpucc a.o $library -o app
  ./app
  cuobjdump -symbols app >symbols
  has symbols 'STO_ENTRY +_Z6parentv'
  has symbols 'STB_(GLOBAL|LOCAL|WEAK) +STV_\w+ +_*cuda\w*LaunchDevice'
done
