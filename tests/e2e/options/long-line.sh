#!/usr/bin/env bash
# A response file may hold more than a command line can.
# shellcheck source=tests/e2e/lib/driver.sh
source "$(dirname "$0")/../lib/driver.sh"

seq -f '-Wl,--defsym=a_symbol_with_a_long_name_to_fill_the_line_of_the_linker_%g=1' 30000 >link.rsp
gcc -c m.cc
gpucc m.o @link.rsp -o app
nm app >symbols
equal "$(count symbols a_symbol_with)" 30000
no_temporaries

seq -f '-Ia/folder/with/a/long/name/that/is/missing/%g' 1500 >compile.rsp
cu @compile.rsp -c k.cu
has_kernel k.o k
