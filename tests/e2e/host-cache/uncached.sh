#!/usr/bin/env bash
# What cannot be cached is left to the compiler, and is counted with its reason.
# shellcheck source=tests/e2e/lib/driver.sh
source "$(dirname "$0")/../lib/driver.sh"
# shellcheck source=tests/e2e/lib/host_cache.sh
source "$repo_dir/tests/e2e/lib/host_cache.sh"

echo 'int f(void) { return 1; }' >a.c
echo 'int g(void);' >h.h
gcc -E a.c -o a.i
printf '.text\n' >a.s

while IFS='|' read -r reason line; do
  read -ra words <<<"$line"
  for _ in 1 2; do
    launch gcc "${words[@]}"
    was_uncached "$reason"
  done
  gpucc cache stats >report
  has report "^  [0-9]+ because .*$reason"
done <<'END'
several inputs|-c a.c m.cc
also links|m.cc -o out/app
not plain C or C|-c a.i -o out/a.o
not plain C or C|-c a.s -o out/a.o
cannot follow -save-temps|-save-temps=obj -c a.c -o out/a.o
cannot follow -fdump-tree-original|-fdump-tree-original -c a.c -o out/a.o
cannot follow -fprofile-use|-fprofile-use -w -c a.c -o out/a.o
cannot follow -Wa,-al|-Wa,-al=/dev/null -c a.c -o out/a.o
cannot follow -H|-H -c a.c -o out/a.o
END
equal "$(statistic 'host["uncacheable"], host["hits"], host["misses"]')" '(18, 0, 0)'

gpucc gcc -x c-header h.h -c -o h.gch --gpucc-explain=1 2>why
was_uncached 'makes a precompiled header'
DEPENDENCIES_OUTPUT=out/a.d launch gcc -c a.c -o out/a.o
was_uncached DEPENDENCIES_OUTPUT

# A failure is shown as the compiler shows it, and is never stored.
echo 'int broken(' >b.c
for _ in 1 2; do like_gcc -c b.c; done
equal "$(statistic 'host["uncacheable_reasons"]["the compile failed"]')" 2

# Probes, links and the trial compiles of build systems are not counted, and touch no cache.
export GPUCC_CACHE_DIR=$test_dir/untouched
cp a.c conftest.c
gpucc gcc --version >/dev/null
gpucc gcc -E a.c >/dev/null
gpucc gcc -c conftest.c
gpucc gcc -c -x c /dev/null -o /dev/null
gpucc gcc -shared conftest.o -o a.so
test ! -e "$GPUCC_CACHE_DIR"
