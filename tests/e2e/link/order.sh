#!/usr/bin/env bash
# Linker options keep their place among the inputs, also around a CUDA source.
# shellcheck source=tests/e2e/lib/driver.sh
source "$(dirname "$0")/../lib/driver.sh"

for name in wanted unwanted; do
  echo "extern \"C\" int puts(const char*); static int n = puts(\"$name\");" >$name.cc
done
echo 'int which() { return 1; }' >one.cc
echo 'int which() { return 2; }' >two.cc
for name in wanted unwanted one two; do
  gcc -c $name.cc
  ar rc lib$name.a $name.o
done
echo 'int which(); __global__ void k() {} int main() { return which(); }' >main.cu

cu -L. -lone main.cu -Wl,--whole-archive libwanted.a -Xlinker --no-whole-archive -lunwanted \
  -ltwo libone.a -o app
exits 2 ./app >out
equal "$(cat out)" wanted
