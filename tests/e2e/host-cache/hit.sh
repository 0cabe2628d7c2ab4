#!/usr/bin/env bash
# A hit leaves what the compiler would have: the output, depfile, side files and warnings.
# shellcheck source=tests/e2e/lib/driver.sh
source "$(dirname "$0")/../lib/driver.sh"
# shellcheck source=tests/e2e/lib/host_cache.sh
source "$repo_dir/tests/e2e/lib/host_cache.sh"

needs_program clang
mkdir include
echo '#define VALUE 1' >'include/a b.h'
printf '#include <stddef.h>\n#include "a b.h"\nint f(int spare) { return VALUE; }\n' >a.c
printf 'int main(void);\n' >forced.h
cp a.c a.cc
printf '#include "a b.h"\n.data\n.long VALUE\n' >a.S
echo '-O1 -DFROM_FILE' >options.rsp

for compiler in gcc clang; do
  while read -ra options; do
    misses_then_hits $compiler -Iinclude -Wunused-parameter -c a.c -o out/a.o "${options[@]}"
    has why unused-parameter
  done <<'END'
-O2
-g -MD
-MMD -MP -MF out/rule -MT one -MT two
-MD -MQ $(name) -O3
-Wp,-MD,out/kernel.d
-Wp,-MMD,out/kernel.d
-S
-g -gsplit-dwarf
--coverage -frandom-seed=1
-fstack-usage
-flto -frandom-seed=1
-include forced.h
-fdiagnostics-color=always -Os
@options.rsp
END
  misses_then_hits $compiler -Iinclude -c a.cc -o out/a.o
  misses_then_hits $compiler -Iinclude -c -x c++ a.c -o out/a.o
  misses_then_hits $compiler -Iinclude -c a.S -o out/a.o

  # The output's name is in the depfile, but not in the key.
  launch $compiler -Iinclude -Wunused-parameter -c a.c -o out/other.o -g -MD
  was_hit
done
no_temporaries

# A failed compile says what gcc says, and like gcc leaves an earlier object alone.
echo 'int f(void) { return missing; }' >wrong.c
echo earlier >wrong.o
gcc -c wrong.c 2>expected && fail "gcc took wrong.c"
gpucc gcc -c wrong.c 2>said && fail "gpucc took wrong.c"
cmp expected said
equal "$(cat wrong.o)" earlier

# A hit starts no process.
needs_program strace
strace -f -o calls -e trace=execve "$GPUCC" gcc -Iinclude -c a.cc -o out/a.o
equal "$(count calls execve)" 1

# gpucc's own command line is cached too, unless a setting says no.
gpucc -Iinclude -O2 -c a.c
gpucc -Iinclude -O2 -c a.c --gpucc-explain=1 2>why
was_hit
for setting in cache-host cache; do
  gpucc -Iinclude -O2 -c a.c --gpucc-explain=1 --gpucc-$setting=0 2>why
  lacks why 'full hit'
done
