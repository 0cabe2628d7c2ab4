#!/usr/bin/env bash
# Through nginx, another checkout with an empty cache compiles nothing and gets the same bytes.
# shellcheck source=tests/e2e/lib/test.sh
source "$(dirname "$0")/../lib/test.sh"
# shellcheck source=tests/e2e/lib/remote.sh
source "$repo_dir/tests/e2e/lib/remote.sh"

start_nginx
export GPUCC_REMOTE_CACHE=http://$address/team/
for tree in one two; do
  mkdir -p $tree/{include,build}
  echo '__device__ const char* name() { return __FILE__; /* é */ }' >$tree/include/h.h
  cat >$tree/a.cu <<END
#include <h.h>
namespace { __global__ void k(const char** p) { p[0] = name(); p[1] = "größe"; } }
void* größe() { return (void*)k; }
END
done
# usage: build TREE [OPTION...]
build() {
  local top=$PWD/$1
  (cd "$top/build" && cu --gpucc-base-dir="$top" --gpucc-explain=1 -g -lineinfo "${@:2}" \
    -I"$top/include" -MD -MT a.o -c "$top/a.cu" -o "$top/build/a.o") 2>why || fail "$(cat why)"
}
build one
gpucc cache flush
equal "$(counter 'remote errors')" 0
(cd "$server_dir/data/team/cas" && for blob in *; do echo "$blob  $blob"; done | sha256sum -c --quiet)

# Another machine has its own copy of gpucc, and its user has another environment.
new_machine
cp "$GPUCC" "$test_dir/gpucc"
export GPUCC=$test_dir/gpucc LC_ALL=C.UTF-8 LANG=en_GB.UTF-8 LD_LIBRARY_PATH=$PWD/none NO_COLOR=1
uploads=$(requests ^PUT)
build two
was_hit
lacks why ': ran '
equal "$(counter 'remote full hits') $(requests ^PUT)" "1 $uploads"
cmp {one,two}/build/a.o
cmp {one,two}/build/a.d
build two --gpucc-cache=0
cmp {one,two}/build/a.o

# The result is in the local cache now.
asked=$(requests .)
build two
was_hit
equal "$(requests .)" "$asked"

# Steps are shared too.
echo '// A comment changes no step.' >>two/a.cu
build two
was_miss 'remote cache: not there'
equal "$(steps_run)" ""
equal "$(counter 'remote steps reused')" 4
cmp {one,two}/build/a.o
no_temporaries
