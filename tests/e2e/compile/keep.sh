#!/usr/bin/env bash
# --keep leaves the intermediate files, in --keep-dir if given, even after a failure.
# shellcheck source=tests/e2e/lib/driver.sh
source "$(dirname "$0")/../lib/driver.sh"

cu -c k.cu
cu --keep -c k.cu
has k.*.ptx '\.entry _Z1kPi'
has_kernel k.*.cubin k

mkdir kept
echo '__global__ void k() { asm volatile("bad_opcode;"); }' >bad.cu
exits 1 cu --keep --keep-dir kept --cubin bad.cu 2>err
has kept/bad.*.ptx bad_opcode
equal "$(echo bad.*)" bad.cu
no_temporaries
