#!/usr/bin/env bash
# Naming the static runtime beside a library that uses the shared one gives a warning.
# shellcheck source=tests/e2e/lib/test.sh
source "$(dirname "$0")/../lib/test.sh"

printf '#include <cuda_runtime.h>\nint last() { return cudaGetLastError(); }\n' >lib.cc
gpucc -shared -fPIC lib.cc -o liblast.so
cu -c k.cu
gpucc m.cc k.o liblast.so 2>err
equal "$(cat err)" ""
gpucc m.cc k.o liblast.so -lcudart_static 2>err
has err 'warning: .*static CUDA runtime'
