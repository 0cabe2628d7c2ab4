#!/usr/bin/env bash
# Macros and include folders that make no difference cause no second compile. Those that do, do.
# shellcheck source=tests/e2e/lib/driver.sh
source "$(dirname "$0")/../lib/driver.sh"
# shellcheck source=tests/e2e/lib/host_cache.sh
source "$repo_dir/tests/e2e/lib/host_cache.sh"

needs_program clang
needs_program strace
cat >a.cc <<'END'
#include <cstdio>
#define PASTE(a, b) a##b
#if PASTE(HID, DEN)
int hidden;
#endif
#ifdef USED
int used = USED;
#endif
END
mkdir empty
for compiler in g++ clang++; do
  build() { launch $compiler -MD -c a.cc -o out/a.o "$@"; }
  build -DCOMMIT='"1a2b"'
  build -DCOMMIT='"3c4d"'
  was_hit
  build -DCOMMIT=5 -Iempty
  was_hit
  build
  was_hit

  # Once the preprocessor has shown that a macro is unused, a new value starts no process.
  build -O2 -DCOMMIT=1
  build -O2 -DCOMMIT=2
  strace -f -o calls -e trace=execve "$GPUCC" $compiler -MD -c a.cc -o out/a.o -O2 -DCOMMIT=3
  equal "$(count calls execve)" 1
  # That holds only for these files.
  cp a.cc kept.cc
  echo 'int commit = PASTE(COM, MIT);' >>a.cc
  for value in 3 4; do build -O2 -DCOMMIT=$value && was_miss ''; done
  mv kept.cc a.cc

  build
  for option in -DUSED=1 -DUSED=2 -DHIDDEN=1 -DHIDDEN=0; do
    build $option
    [[ $option == -DHIDDEN=0 ]] || was_miss ''
  done

  # These options put the macros into the object.
  for value in 1 2; do
    build -g3 -DCOMMIT=$value
    was_miss ''
  done
  # A second definition draws a warning.
  build -DCOMMIT=1
  build -DCOMMIT=1 -DCOMMIT=2
  has why redefined
done

# Nor do variables that the compile cannot see.
misses_then_hits g++ -O1 -c a.cc -o out/a.o
SOURCE_DATE_EPOCH=5 NO_COLOR=1 LC_ALL=C.UTF-8 PATH=$PATH:$PWD launch g++ -O1 -c a.cc -o out/a.o
was_hit
