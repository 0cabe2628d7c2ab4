#!/usr/bin/env bash
# The CUDA runtime is added however the object arrives: by itself, in an archive, by -l or in
# a script.
# shellcheck source=tests/e2e/lib/driver.sh
source "$(dirname "$0")/../lib/driver.sh"

echo 'void run() { k<<<1, 1>>>(nullptr); }' >>k.cu
echo 'void run(); int main(int argc, char**) { if (argc > 1) run(); }' >main.cc
cu -c k.cu
gcc -c main.cc
mkdir lib
ar rc lib/libk.a k.o
ar rcT lib/libthin.a k.o
echo 'INPUT(lib/libk.a)' >lib/libscript.so
echo lib/libk.a >linker.rsp
cp k.o no_suffix

links() {
  quietly gpucc main.o "$@" -o app
  ./app
  equal "$*: $(sass_targets app)" "$*: sm_80"
  needed app >libraries
  lacks libraries cudart
}
links k.o
links no_suffix
links lib/libk.a
links lib/libthin.a
links -lk -Llib
links -L lib -l :libk.a
links -Wl,-Llib,-lk
links -Llib -lscript
links -Wl,@linker.rsp
LIBRARY_PATH=lib links -lk

# The linker warns here about the runtime's use of dlopen.
gpucc -static main.o k.o -o static 2>err
has_kernel static k
