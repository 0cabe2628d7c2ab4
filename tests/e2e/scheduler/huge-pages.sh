#!/usr/bin/env bash
# The compilers' malloc asks for huge pages, unless the user has decided.
# shellcheck source=tests/e2e/lib/driver.sh
source "$(dirname "$0")/../lib/driver.sh"

# shellcheck disable=SC2016
write_script spy <<<'if [[ " $* " == *" k.cu "* ]]; then echo "$GLIBC_TUNABLES" >seen; fi; exec gcc "$@"'
seen_with() { GLIBC_TUNABLES=$1 cu --gpucc-host-compiler=./spy --cuda-host-only -E k.cu >text && cat seen; }

equal "$(seen_with '')" glibc.malloc.hugetlb=1
equal "$(seen_with glibc.malloc.check=0)" glibc.malloc.check=0:glibc.malloc.hugetlb=1
equal "$(seen_with glibc.malloc.hugetlb=0)" glibc.malloc.hugetlb=0
