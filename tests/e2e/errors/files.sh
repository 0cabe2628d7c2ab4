#!/usr/bin/env bash
# Inputs that cannot be read and outputs that cannot be written are named, and no source is
# overwritten.
# shellcheck source=tests/e2e/lib/driver.sh
source "$(dirname "$0")/../lib/driver.sh"

refuses "'missing.cu'.*No such file" cu -c missing.cu
refuses "'missing.o'.*No such file" cu k.cu missing.o
mkdir folder.cu
refuses "'folder.cu'" cu -c folder.cu
refuses "'m.cc' is not a CUDA source" cu --ptx m.cc
refuses 'no input files' cu --fatbin

cp k.cu original
ln -s k.cu link.o
refuses 'source itself' cu -c k.cu -o k.cu
refuses 'source itself' cu -c k.cu -o link.o
refuses 'source itself' cu k.cu m.cc -o ./k.cu
refuses 'source itself' cu -c k.cu -MD -MF k.cu
cmp k.cu original

refuses "'missing/k.o'" cu -c k.cu -o missing/k.o
refuses "'missing/k.d'" cu -c k.cu -MD -MF missing/k.d
test ! -e k.o
refuses "'folder.cu'" cu -c k.cu -o folder.cu
if [[ -c /dev/full ]]; then refuses 'No space' cu -E k.cu >/dev/full; fi
no_temporaries
