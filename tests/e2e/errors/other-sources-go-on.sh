#!/usr/bin/env bash
# As with gcc, a source that fails does not stop the others on its line.
# shellcheck source=tests/e2e/lib/driver.sh
source "$(dirname "$0")/../lib/driver.sh"

echo '#include "missing.h"' >early.cu
echo '#error second fault' >second.cu
echo '#error host fault' >host.cc

exits 1 cu -c early.cu absent.cu host.cc k.cu second.cu m.cc 2>err
has err 'early.cu:1.*missing.h'
has err "cannot read 'absent.cu'"
has err 'host fault'
has err 'second fault'
equal "$(echo ./*.o)" "./k.o ./m.o"
has_kernel k.o k

exits 1 cu absent.cu k.cu m.cc 2>err
test ! -e a.out
refuses sm_11 gpucc -arch=sm_11 -c k.cu early.cu
no_temporaries
