#!/usr/bin/env bash
# -### prints the steps on stderr, quoted for a shell, and runs none.
# shellcheck source=tests/e2e/lib/driver.sh
source "$(dirname "$0")/../lib/driver.sh"

cu -### '-DTEXT=a b' -MD k.cu m.cc -o app >out 2>err
equal "$(cat out)" ""
for tool in 'cudafe\+\+' cicc ptxas fatbinary; do has err "^ /.*/$tool "; done
has err " '-DTEXT=a b' "
has err 'm\.cc .*-o app.*cudart'

gpucc -### -c m.cc 2>err
has err cc1plus
equal "$(files .)" "err k.cu m.cc out"
test ! -e "$GPUCC_CACHE_DIR"
no_temporaries
