#!/usr/bin/env bash
# No stale hit from what a file's name, size and time do not show.
# shellcheck source=tests/e2e/lib/test.sh
source "$(dirname "$0")/../lib/test.sh"
# shellcheck source=tests/e2e/lib/cache.sh
source "$repo_dir/tests/e2e/lib/cache.sh"

# An edit that keeps the size and the modification time.
echo 'int one;' >a.cu
touch -d 2020-01-01 a.cu
compile
echo 'int two;' >a.cu
touch -d 2020-01-01 a.cu
compile
defines two

# A symbolic link that leads elsewhere.
mkdir old new
echo 'int old_one;' >old/h.h
echo 'int new_one;' >new/h.h
ln -s old current
echo '#include "current/h.h"' >a.cu
compile
ln -sfn new current
compile
defines new_one

# A twin that #pragma once skipped, until it differs.
printf '#pragma once\n' >old/twin.h
cp -p old/twin.h new/twin.h
printf '#include "old/twin.h"\n#include "new/twin.h"\n' >a.cu
compile
echo 'int twin;' >>new/twin.h
compile
defines twin

# A name that __has_include is given by a macro.
printf '#define QUOTE(x) #x\n#if __has_include(QUOTE(maybe.h))\nint maybe;\n#endif\n' >a.cu
compile
touch maybe.h
compile
defines maybe

# A file that only the assembler reads.
printf 'asm(".data\\n.incbin \\"blob\\"\\n.text");\n' >a.cu
for text in first-blob second-blob; do
  echo $text >blob
  compile
  has a.o $text
done

# The clock.
echo 'const char* when() { return __TIME__; }' >a.cu
compile
mv a.o earlier.o
sleep 1.1
compile
no cmp -s a.o earlier.o
for _ in 1 2; do compile -w '-D__TIME__="redacted"'; done
was_hit

# Warnings quote the source as it is now, comments and all.
for word in before after; do
  echo "bool f(int a, unsigned b) { return a < b; } // $word" >a.cu
  compile -Wall
  has why "// $word"
done
