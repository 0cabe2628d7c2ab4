#!/usr/bin/env bash
# No stale hit from a machine that has other headers, tools, libraries or include folders.
# shellcheck source=tests/e2e/lib/test.sh
source "$(dirname "$0")/../lib/test.sh"
# shellcheck source=tests/e2e/lib/remote.sh
source "$repo_dir/tests/e2e/lib/remote.sh"

start_nginx
export GPUCC_REMOTE_CACHE=http://$address
mkdir first second bin lib
printf '#include <h.h>\n__global__ void k() {}\n' >a.cu
export PATH=$PWD/bin:$PATH
build() {
  new_machine
  compile -Ifirst -Isecond
}

for word in one two; do
  echo "int $word;" >second/h.h
  build
  defines $word
done
was_miss 'remote cache: second/h.h changed'
echo 'int one;' >second/h.h
build
was_hit
defines one

# A fetched fingerprint still guards the local copy.
echo 'int shadow;' >first/h.h
compile -Ifirst -Isecond
was_miss 'first/h.h appeared'
defines shadow

# An assembler earlier on PATH, which takes a symbol's name from a shared library.
cat >as.c <<END
#include <unistd.h>
char* symbol(void);
int main(int argc, char** argv) {
  char* words[99] = {"as", symbol()};
  for (int i = 1; i < argc; ++i) words[i + 1] = argv[i];
  execv("$(command -v as)", words);
}
END
library() { gcc -shared -fPIC -xc - -o "$2/libsymbol.so" <<<"char* symbol() { return \"--defsym=$1=1\"; }"; }
library as_one lib
gcc as.c -Llib -lsymbol -Wl,--enable-new-dtags,-rpath,"$PWD/lib" -o bin/as
build
defines as_one

# The same tool, installed again.
cp bin/as as && mv as bin/as
build
was_hit

library as_two lib
build
defines as_two
equal "$(steps_run)" "host compile"
mkdir other
library as_three other
LD_LIBRARY_PATH=$PWD/other build
defines as_three
rm bin/as

# One compiler that searches other folders here, as clang does beside a newer libstdc++.
mkdir old new
# shellcheck disable=SC2016
printf '#!/bin/sh\nexec g++ -isystem "$(cat %s)" "$@"\n' "$PWD/choice" >compiler
chmod +x compiler
for word in old new; do
  echo "int $word""_header;" >$word/h.h
  echo $word >choice
  new_machine
  compile -ccbin "$PWD/compiler"
  defines ${word}_header
done
