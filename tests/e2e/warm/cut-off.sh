#!/usr/bin/env bash
# An edit runs only the compilers that can see it.
# shellcheck source=tests/e2e/lib/warm.sh
source "$(dirname "$0")/../lib/warm.sh"

write() { printf '%b\ntemplate <class T> __global__ void g(T* p) { T v = %s; *p = v; }\nvoid run() { %s }\n' "$@" >a.cu; }
options=("--cuda-gpu-arch=sm_80,sm_90" -MD)

write '' 1 'g<<<1, 1>>>((int*)0);'
compile "${options[@]}"
write '// A comment.\n\n' 1 'g<<<1, 1>>>((int*)0);'
compile_right "${options[@]}"
equal "$(steps_run)" ""
has why ': reused cicc compute_90$'
compile "${options[@]}"
was_hit

write '' 1 'for (int i = 0; i < 3; ++i) g<<<i, 1>>>((int*)0);'
compile_right "${options[@]}"
equal "$(steps_run)" "cudafe++, host compile"
write '' 1 'g<<<1, 1>>>((float*)0);'
compile_right "${options[@]}"
has_kernel a.o 'g<float>'
write '' 2 'g<<<1, 1>>>((float*)0);'
compile_right "${options[@]}"
has why ': ran cicc compute_90'
write '\n\n\n' 2 'g<<<2, 1>>>((float*)0);'
compile "${options[@]}" --gpucc-warm=verify

# usage: shows_lines CODE OPTION...
shows_lines() {
  write '' 1 "$1"
  compile "${@:2}"
  write '\n' 1 "$1"
  compile_right "${@:2}"
  has why ': (ran|reused) bind module id'
  lacks why ': reused bind module id'
}
shows_lines 'g<<<1, 1>>>((int*)0);' -lineinfo
shows_lines 'g<<<1, 1>>>((int*)0);' -g
shows_lines 'volatile int n = 1; n = n + 1;' -fsanitize=undefined
shows_lines 'volatile int line = __builtin_LINE(); (void)line;'
shows_lines 'int unused;'
has why 'a\.cu\(4\).*unused'
