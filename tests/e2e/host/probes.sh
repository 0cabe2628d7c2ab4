#!/usr/bin/env bash
# Build systems' questions get gcc's answers.
# shellcheck source=tests/e2e/lib/driver.sh
source "$(dirname "$0")/../lib/driver.sh"

for probe in -dumpversion -dumpfullversion -dumpmachine -dumpspecs -v -print-search-dirs \
  -print-libgcc-file-name -print-prog-name=ld -print-file-name=libstdc++.so -print-multi-lib \
  --print-sysroot --help=optimizers; do
  gcc $probe >gcc.out 2>&1
  gpucc $probe >gpucc.out 2>&1
  diff <(grep -v ^COLLECT_GCC= gcc.out) <(grep -v ^COLLECT_GCC= gpucc.out)
done
like_gcc -xc++ -E -dM -
like_gcc -E -dM -
like_gcc -x c -std=c99 -E -dM /dev/null
like_gcc -Q --help=target -O2
like_gcc -Werror -Wthread-safety -x c++ -c /dev/null -o /dev/null

gpucc -Wl,--version >out 2>/dev/null
has out 'GNU|LLD|mold'

# Bazel takes a flag for unsupported if its text shows up on stderr.
quietly gpucc -Wunused-but-set-parameter -fno-canonical-system-headers -c m.cc -o /dev/null
