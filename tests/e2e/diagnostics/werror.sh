#!/usr/bin/env bash
# -Werror has gcc's meaning wherever it stands, and nvcc's when one of nvcc's kinds follows.
# shellcheck source=tests/e2e/lib/driver.sh
source "$(dirname "$0")/../lib/driver.sh"

echo 'bool less(int a, unsigned b) { return a < b; }' >a.cu
exits 1 cu -Wall -c -Werror a.cu 2>err
has err '^a.cu:1:.*-Werror=sign-compare'
exits 1 cu -Wall -c a.cu -Werror 2>err
has err 'Werror=sign-compare'
test ! -e a.o

echo '__global__ void k() { int unused; }' >b.cu
exits 1 cu -Werror all-warnings --ptx b.cu 2>err
has err 'b.cu\(1\): error.*unused'
quietly cu -w --ptx b.cu
