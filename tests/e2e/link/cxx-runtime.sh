#!/usr/bin/env bash
# gpucc links C++ as g++ does, while a pure C program comes out as from gcc.
# shellcheck source=tests/e2e/lib/driver.sh
source "$(dirname "$0")/../lib/driver.sh"

echo 'int main(void) { return 0; }' >c.c
gcc -c c.c
for options in "c.o" "c.c" "-static c.o" "-shared c.o" "-Wl,--no-as-needed c.o -lm"; do
  read -ra words <<<"$options"
  gcc "${words[@]}" -o by-gcc
  gpucc "${words[@]}" -o by-gpucc
  cmp by-gcc by-gpucc
done

echo 'int main() { try { throw 1; } catch (int) { return 0; } }' >cxx.cc
gcc -c cxx.cc
for driver in gpucc gpu++; do
  quietly $driver cxx.o -o app
  ./app
  needed app >libraries
  has libraries 'libstdc\+\+'
  quietly $driver -static-libstdc++ -static-libgcc cxx.o -o app
  ./app
  needed app >libraries
  lacks libraries 'libstdc\+\+|libgcc_s'
done

cu -static-libstdc++ cxx.o k.cu -o app
./app
needed app >libraries
lacks libraries 'libstdc\+\+'
