#!/usr/bin/env bash
# A compile with no GPU source gives gcc's bytes, messages and exit status.
# shellcheck source=tests/e2e/lib/driver.sh
source "$(dirname "$0")/../lib/driver.sh"

echo 'int class = sizeof(char); int f(void) { int unused; return class; }' >a.c
echo '.data' | tee b.s >c.S
echo 'int f( {' >broken.cc
for source in a.c b.s c.S m.cc; do
  gcc -O2 -g -c $source -o gcc.o
  gpucc -O2 -g -c $source -o gpucc.o
  cmp gcc.o gpucc.o
done

like_gcc -Wall -c a.c
like_gcc -Wall -Werror -c a.c
like_gcc -c broken.cc
like_gcc -S m.cc -o -
like_gcc -E a.c
like_gcc -MM a.c m.cc
like_gcc -fsyntax-only m.cc
like_gcc -c missing.c
like_gcc -c a.c m.cc -o both.o
like_gcc -c m.cc gcc.o
like_gcc --no-such-option -c m.cc
like_gcc -Wno-such-warning -c m.cc
like_gcc
like_gcc -c
no_temporaries
