#!/usr/bin/env bash
# Gigabytes of device code do not come between the host's code and its data.
# shellcheck source=tests/e2e/lib/driver.sh
source "$(dirname "$0")/../lib/driver.sh"

# A section without contents stands for the fat binaries, so that no gigabytes are written.
cat >large.s <<'END'
.section .nv_fatbin, "a", @nobits
.globl cuda_code
cuda_code: .skip 2200000000
.section .note.GNU-stack, ""
END
echo 'int data = 1; int main() { return data - 1; }' >main.c
gcc -c large.s main.c
address() { nm app | awk -v name="$1" '$3 == name { print "0x" $1 }'; }
for linker in bfd lld; do
  command -v ld.$linker >/dev/null || continue
  quietly gpucc -fuse-ld=$linker main.o large.o -o app
  (($(address cuda_code) > $(address data)))
  ./app
done
