#!/usr/bin/env bash
# One line may mix CUDA, C++ and C sources, and two sources may share a base name.
# shellcheck source=tests/e2e/lib/driver.sh
source "$(dirname "$0")/../lib/driver.sh"

mkdir a b
echo 'extern "C" int class_(); __global__ void in_a() {} int a() { return class_(); }' >a/s.cu
echo '__global__ void in_b() {} int b() { return 2; }' >b/s.cu
echo 'int class_(void) { int class = 1; return class; }' >c.c
echo 'int a(), b(); int main() { return a() + b(); }' >main.cc

quietly cu -O2 main.cc a/s.cu c.c b/s.cu
exits 3 ./a.out
has_kernel a.out in_a
has_kernel a.out in_b
equal "$(files .)" "a a.out b c.c k.cu m.cc main.cc"

cu -c a/s.cu c.c main.cc
equal "$(echo ./*.o)" "./c.o ./main.o ./s.o"
no_temporaries
