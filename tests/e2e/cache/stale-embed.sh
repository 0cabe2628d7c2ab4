#!/usr/bin/env bash
# No stale hit from a file that #embed reads.
# shellcheck source=tests/e2e/lib/test.sh
source "$(dirname "$0")/../lib/test.sh"
# shellcheck source=tests/e2e/lib/cache.sh
source "$repo_dir/tests/e2e/lib/cache.sh"

echo 1 >blob
printf '#ifndef __CUDA_ARCH__\nextern const char data[] = {\n#embed "blob"\n};\n#endif\n' >a.cu
for compiler in g++ clang++-22 clang++-21 clang++-20 clang++-19 ""; do
  [[ -n $compiler ]] || skip "no host compiler here has #embed"
  if "$compiler" -w -E -x c++ a.cu >/dev/null 2>&1; then break; fi
done
for text in first-blob second-blob; do
  echo $text >blob
  compile -w -ccbin "$compiler" -allow-unsupported-compiler
  has a.o $text
done
