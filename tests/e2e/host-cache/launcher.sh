#!/usr/bin/env bash
# gpucc stands where ccache does: before any compiler, and behind links with compilers' names.
# shellcheck source=tests/e2e/lib/driver.sh
source "$(dirname "$0")/../lib/driver.sh"
# shellcheck source=tests/e2e/lib/host_cache.sh
source "$repo_dir/tests/e2e/lib/host_cache.sh"

needs_program clang
echo 'int picked = PICKED;' >a.c
write_script other/tcc-like <<'END'
echo "$@" >words
exit 3
END
exits 3 gpucc other/tcc-like -c a.c --odd
equal "$(cat words)" '-c a.c --odd'
refuses "cannot find the compiler 'gcc-99'" gpucc gcc-99 -c a.c

# A project may add a cache of its own, on either side.
misses_then_hits gcc -DPICKED=1 -c a.c -o out/a.o
write_script other/ccache <<<'exec "$@"'
for launchers in "$GPUCC other/ccache" "$GPUCC $GPUCC" "other/ccache $GPUCC"; do
  $launchers gcc -DPICKED=1 -c a.c -o out/a.o --gpucc-explain=1 2>why
  was_hit
done

# nvcc passes a C++ source on to the host compiler.
echo 'int version = __CUDACC_VER_MAJOR__; int f(int spare) { return 0; }' >n.cpp
misses_then_hits "$(toolkit_bin)/nvcc" -Xcompiler -Wextra -c n.cpp -o out/n.o

mkdir links relays
names=(gcc g++ cc c++ clang clang++ nvcc)
for name in "${names[@]}"; do ln -s "$GPUCC" "links/$name"; done
for name in "${names[@]::6}"; do
  "$name" -DPICKED=2 -w -c a.c -o plain.o
  for _ in 1 2; do PATH=$PWD/links:$PATH GPUCC_EXPLAIN=1 "$name" -DPICKED=2 -w -c a.c 2>why; done
  was_hit
  cmp a.o plain.o
  equal "$(PATH=$PWD/links:$PATH "$name" --version)" "$("$name" --version)"
done
PATH=$PWD/links:$PATH c++ m.cc -o app
./app

# As ccache's links do, a relay runs the next program of its name on PATH.
write_script relays/relay <<'END'
IFS=:
for folder in $PATH; do
  program=$folder/${0##*/}
  if [[ -x $program && ! $program -ef $0 ]]; then exec "$program" "$@"; fi
done
END
for name in "${names[@]}"; do ln -s relay "relays/$name"; done
for folders in "$PWD/relays:$PWD/links" "$PWD/links:$PWD/relays"; do
  PATH=$folders:$PATH gcc -DPICKED=3 -c a.c
  PATH=$folders:$PATH nvcc -arch=sm_80 -c k.cu
  has_kernel k.o k
  rm a.o k.o
done
