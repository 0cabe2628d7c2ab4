#!/usr/bin/env bash
# With base-dir, another checkout hits, and its object is the one it would have compiled.
# shellcheck source=tests/e2e/lib/test.sh
source "$(dirname "$0")/../lib/test.sh"
# shellcheck source=tests/e2e/lib/cache.sh
source "$repo_dir/tests/e2e/lib/cache.sh"

for tree in one two; do
  mkdir -p $tree/{src,include,build}
  echo '__device__ const char* name() { return __FILE__; }' >$tree/include/h.h
  printf '#include <h.h>\nnamespace { __global__ void k(const char** p) { *p = name(); } }\nvoid* f() { return (void*)k; }\n' >$tree/src/a.cu
done
build() {
  local top=$PWD/$1
  (cd "$top/build" && cu --gpucc-base-dir="$top" --gpucc-explain=1 -g -lineinfo \
    -I"$top/include" -MD -MT a.o -c "$top/src/a.cu" -o "$top/build/a.o") 2>why
}
build one
build two
was_hit
lacks two/build/a.o "$PWD"
has two/build/a.d '^ \.\./include/h\.h'
mv two/build/a.o hit.o
GPUCC_CACHE=0 build two
cmp hit.o two/build/a.o

# The other checkout's own files count, not the first one's.
echo 'int only_in_two;' >>two/include/h.h
build two
has two/build/a.o only_in_two

# gcc prefers a system header's absolute path where that is shorter than the relative one.
deep=$(printf 'd/%.0s' {1..30})
for tree in one two; do
  top=$PWD/$tree
  mkdir -p "$top/$deep"
  (cd "$top/$deep" && cu --gpucc-base-dir="$top" -isystem "$top/include" -MD -c "$top/src/a.cu")
  lacks "$top/${deep}a.d" "$PWD"
done

# A prefix map from above the base makes the checkouts differ.
for tree in one two; do
  (cd $tree && cu --gpucc-base-dir=. -g -fdebug-prefix-map="$test_dir"=/X -c ../k.cu)
  has $tree/k.o "/X/src/$tree"
done

# gcc's IR names the working folder despite base-dir, so the other checkout must not get it.
for tree in one two; do (cd $tree && cp ../k.cu . && cu --gpucc-base-dir=. -flto -c k.cu); done
mv two/k.o cached.o
(cd two && cu --gpucc-base-dir=. --gpucc-cache=0 -flto -c k.cu)
cmp cached.o two/k.o
