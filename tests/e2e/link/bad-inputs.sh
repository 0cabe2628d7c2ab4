#!/usr/bin/env bash
# Damaged inputs get the linker's own message, or one error from gpucc, and never a crash.
# shellcheck source=tests/e2e/lib/driver.sh
source "$(dirname "$0")/../lib/driver.sh"

cu -fgpu-rdc -c k.cu
gcc -c m.cc
ar rc whole.a k.o
head -c 1000 k.o >cut.o
head -c 2000 whole.a >cut.a
touch empty.o
echo 'INPUT(' >script.so
cp k.o gone.o
ar rcT thin.a gone.o
rm gone.o
mkdir folder.a
for input in cut.o cut.a empty.o script.so thin.a folder.a missing.o -lmissing; do
  expected=0
  gcc m.o $input -o app 2>/dev/null || expected=$?
  exits $expected gpucc m.o $input -o app 2>err
  if ((expected != 0)); then has err "${input#-l}"; fi
done

cp k.o copy.o
refuses "'k.o' and 'copy.o'" gpucc m.o k.o copy.o

head -c 64 /dev/zero | tr '\0' x >garbage
objcopy --update-section __nv_relfatbin=garbage k.o damaged.o
refuses "'damaged.o' is damaged" gpucc m.o damaged.o
no_temporaries
