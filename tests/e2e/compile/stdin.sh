#!/usr/bin/env bash
# A source may come from stdin or a pipe, although several passes must read it.
# shellcheck source=tests/e2e/lib/driver.sh
source "$(dirname "$0")/../lib/driver.sh"

echo '__global__ void from_header() {}' >h.cuh
echo '#include "h.cuh"' | cu -x cuda -c - -o a.o
has_kernel a.o from_header

cu -x cuda --ptx <(cat k.cu) -o k.ptx
has k.ptx _Z1kPi

exits 1 cu -x cuda -c - <<<'#error stop' 2>err
has err '^<stdin>:1:2: error: #error stop'
no_temporaries
