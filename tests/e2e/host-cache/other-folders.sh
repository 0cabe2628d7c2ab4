#!/usr/bin/env bash
# A second build folder hits, and with base-dir so does a second checkout, also with -g.
# shellcheck source=tests/e2e/lib/driver.sh
source "$(dirname "$0")/../lib/driver.sh"
# shellcheck source=tests/e2e/lib/host_cache.sh
source "$repo_dir/tests/e2e/lib/host_cache.sh"

for tree in one two; do
  mkdir -p $tree/{include,system,build,other}
  echo 'const char* name = __FILE__;' >$tree/include/h.h
  echo 'int from_system;' >$tree/system/s.h
  printf '#include <h.h>\n#include <s.h>\n' >$tree/a.c
done
settle
# usage: build TREE FOLDER OPTION...
build() {
  local top=$PWD/$1
  (cd "$top/$2" && gpucc gcc -I"$top/include" -isystem "$top/system" -MD -c "$top/a.c" -o a.o \
    --gpucc-explain=1 "${@:3}") 2>why || fail "$(cat why)"
}
build one build
build one other
was_hit
build two build
was_miss ''
has two/build/a.o "$PWD/two/include/h.h"

for tree in one two; do build $tree build -g --gpucc-base-dir="$PWD/$tree"; done
was_hit
lacks two/build/a.o "$PWD"
lacks two/build/a.d "$PWD"
cp two/build/a.o hit.o
build two build -g --gpucc-base-dir="$PWD/two" --gpucc-cache=0
cmp two/build/a.o hit.o

# gcc's IR names the working folder despite base-dir, so it serves no other checkout.
lto=(-flto -frandom-seed=1)
for tree in one two; do build $tree build "${lto[@]}" --gpucc-base-dir="$PWD/$tree"; done
was_miss ''
cp two/build/a.o cached.o
build two build "${lto[@]}" --gpucc-base-dir="$PWD/two" --gpucc-cache=0
cmp two/build/a.o cached.o
