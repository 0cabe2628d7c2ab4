#!/usr/bin/env bash
# Whatever can change a host compile's result ends the hit.
# shellcheck source=tests/e2e/lib/driver.sh
source "$(dirname "$0")/../lib/driver.sh"
# shellcheck source=tests/e2e/lib/host_cache.sh
source "$repo_dir/tests/e2e/lib/host_cache.sh"

mkdir first second bin
echo 'int one;' >second/h.h
printf '#include <h.h>\n#if __has_include("maybe.h")\nint maybe;\n#endif\n' >a.c
build() { launch gcc -Ifirst -Isecond -c a.c -o out/a.o "$@"; }
build

echo 'int two;' >second/h.h
touch -d @0 second/h.h
build
was_miss 'second/h.h changed'
echo 'int shadow;' >first/h.h
build
was_miss 'first/h.h appeared'
touch maybe.h
build
was_miss 'maybe.h appeared'
rm maybe.h first/h.h
build
was_hit

# -MMD lists no system header, but they count.
build -isystem second -MMD
echo 'int three;' >second/h.h
build -isystem second -MMD
was_miss 'second/h.h changed'

# A precompiled header that appears beside a header takes its place.
build
echo 'int precompiled;' >other.h
gcc -x c-header other.h -o second/h.h.gch
build
was_uncached 'precompiled header'
rm second/h.h.gch

# Variables, and another assembler.
mv second/h.h first/g.h
echo 'int four;' >bin/h.h
CPATH=bin build
cp first/g.h h.h
CPATH=. build
was_miss 'CPATH changed'
mv h.h second
build
write_script bin/as <<END
exec '$(command -v as)' --defsym=other_assembler=1 "\$@"
END
settle
PATH=$PWD/bin:$PATH build
was_miss 'as changed'

# A wrapper that takes options from a variable.
write_script bin/wrapped-gcc <<'END'
exec gcc -DVALUE="$VALUE" "$@"
END
echo 'int value = VALUE;' >v.c
for value in 1 2; do VALUE=$value misses_then_hits bin/wrapped-gcc -c v.c -o out/v.o; done

# The date is no file, so the preprocessor is asked.
echo 'const char* day = __DATE__;' >d.c
for time in 0 100000; do SOURCE_DATE_EPOCH=$time misses_then_hits gcc -c d.c -o out/d.o; done
SOURCE_DATE_EPOCH=100001 launch gcc -c d.c -o out/d.o
was_hit

# The assembler reads this file, and no depfile names it.
printf '%s\n' '__asm__(".incbin \"data\"");' >i.c
for text in one two; do
  echo $text >data
  launch gcc -c i.c -o out/i.o
  was_uncached 'reads other files'
done

# A warning quotes its line, with the comment that is on it.
for comment in one two; do
  echo "void f(void) { int unused; } // $comment" >w.c
  launch gcc -Wall -c w.c -o out/w.o
done

# Debug information names the working folder.
for folder in first second; do (cd $folder && misses_then_hits gcc -g -c ../v.c -DVALUE=1 -o out/v.o); done
