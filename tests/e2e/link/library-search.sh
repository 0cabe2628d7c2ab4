#!/usr/bin/env bash
# A library is found in every way that the compiler and the linker find it.
# shellcheck source=tests/e2e/lib/driver.sh
source "$(dirname "$0")/../lib/driver.sh"

cu -fgpu-rdc -c k.cu
gcc -c m.cc
mkdir -p lib root/opt root/usr/lib
ar rc lib/libk.a k.o
links() {
  rm -f app
  quietly gpucc m.o -u _Z1kPi "$@" -o app
  has_kernel app k
}
links -Blib/ -lk
LIBRARY_PATH=lib links -l:libk.a
echo '--library-path lib --library k' >options
links -Wl,@options
cp lib/libk.a lib/libutil.a
links -Llib -lutil

# The compiler's folders come before those of -Wl,-L.
mkdir empty
ar rc empty/libk.a
links -Wl,-Lempty -Blib/ -lk

# A host compiler may bring folders of its own.
write_script cc <<<'exec gcc "$@" -Llib'
links --gpucc-host-compiler=./cc -lk

# These links stay off the C library, which the sysroot lacks.
in_root() { gpucc -### "--sysroot=$PWD/root" m.o "$@" 2>plan && has plan 'device link'; }
cp lib/libk.a root/opt
cp lib/libk.a root/usr/lib/libplain.a
echo 'INPUT(/opt/libk.a)' >root/usr/lib/libpointer.so
in_root -lplain
in_root -L=/opt -lk
in_root "-Wl,-L,\$SYSROOT/opt" -lk
in_root -lpointer

# An object that is linked as mere data has no part in the device link.
gpucc -### m.o -Wl,-b,binary,k.o,-b,default 2>plan
lacks plan 'device link'
