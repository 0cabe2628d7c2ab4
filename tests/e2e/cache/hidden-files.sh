#!/usr/bin/env bash
# Files that options and variables name are inputs and outputs too, whether or not gpucc knows them.
# shellcheck source=tests/e2e/lib/driver.sh
source "$(dirname "$0")/../lib/driver.sh"

touch h.h
echo '#include "h.h"' >>k.cu
echo 'extern "C" { void x(); void f(int a) { if (a) x(); x(); } void g(int a) { if (a) x(); x(); } }' >a.cu
sleep 1 # A file that is newer than this cannot give a full hit.

for _ in miss hit; do
  rm -f k.lst k.d
  cu -c k.cu -Wa,--noexecstack,-al=k.lst
  test -s k.lst
  DEPENDENCIES_OUTPUT='k.d k.o' cu -c k.cu
  has k.d '^k.o:'
  has k.d '\bh\.h'
  lacks k.d "$TMPDIR"
done

for name in f g; do
  echo "!$name" >list.txt
  cu --gpucc-host-compiler=clang -fbasic-block-sections=list=list.txt -c a.cu
  nm a.o >symbols
  has symbols " $name\.__part"
done

# A header's link is turned to another file while the compile runs.
echo 'int from_a;' >a.h
echo 'int from_b;' >b.h
ln -s a.h config.h
echo '#include "config.h"' >a.cu
write_script cxx <<END
[[ " \$* " != *" -c "* || " \$* " == *" -E "* ]] || ln -sfn b.h '$PWD/config.h'
exec g++ "\$@"
END
sleep 1
for _ in 1 2; do cu --gpucc-host-compiler="$PWD/cxx" --gpucc-jobs=1 -c a.cu; done
nm a.o >symbols
has symbols from_b
