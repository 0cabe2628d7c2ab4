#!/usr/bin/env bash
# Debug information names the user's files and no temporary. -G and -lineinfo reach the device
# code.
# shellcheck source=tests/e2e/lib/driver.sh
source "$(dirname "$0")/../lib/driver.sh"

echo 'int host_function() { return 1; }' >>k.cu
cu -g -gz -G -c k.cu
readelf -SW k.o >sections
has sections '\.debug_info .* C '
readelf --debug-dump=info,decodedline k.o >info
has info 'DW_AT_name .*: k\.cu$'
has info "DW_AT_comp_dir .*: $PWD\$"
has info '^k\.cu +2 '
lacks info "$TMPDIR|tmpxft"
cuobjdump -elf k.o >device
has device '\.debug_info'

cu -lineinfo --cubin k.cu
readelf -SW k.cubin >sections 2>/dev/null
has sections '\.debug_line'
lacks sections '\.debug_info'
lacks k.cubin "$TMPDIR"
