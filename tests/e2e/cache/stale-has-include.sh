#!/usr/bin/env bash
# No stale hit from a header that appears, when macros decide which one __has_include asks for.
# shellcheck source=tests/e2e/lib/test.sh
source "$(dirname "$0")/../lib/test.sh"
# shellcheck source=tests/e2e/lib/cache.sh
source "$repo_dir/tests/e2e/lib/cache.sh"

mkdir inc lib
cat >lib/macros.h <<'CU'
#define MY_HAS_INCLUDE(name) __has_include(name)
CU

# usage: appears FILE TEXT OPTION...
# TEXT ends in an #if that holds once FILE is there. The first explanation goes to `before`.
appears() {
  printf '#include <macros.h>\n%b\nint found;\n#endif\n' "$2" >a.cu
  local options=(-Iinc -Ilib "${@:3}")
  compile "${options[@]}"
  no defines_found
  cp why before
  touch "$1"
  compile "${options[@]}"
  defines found
  rm "$1"
}
defines_found() { nm a.o | grep -w found; }

# A wrapper that passes a plain name on costs no full hit.
appears inc/plain.h '#if MY_HAS_INCLUDE(<plain.h>)'
was_miss 'inc/plain.h appeared'

appears inc/parameter.h '#define HAVE(name) __has_include(<name.h>)\n#if HAVE(parameter)'
has before 'a.cu uses __has_include with a computed name'

appears inc/other.h '#if MY_HAS_INCLUDE(<plain.h>)' -Dplain=other
has before "the macro 'plain' may change a name"

# gcc looks for "name" beside the file with the #if, not beside the one that defines the macro.
echo '#define HAS_BESIDE __has_include("beside.h")' >>lib/macros.h
mkdir deep
printf '#if HAS_BESIDE\n#define IS_BESIDE\n#endif\n' >deep/asks.h
appears deep/beside.h '#include "deep/asks.h"\n#ifdef IS_BESIDE'
