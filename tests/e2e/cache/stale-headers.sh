#!/usr/bin/env bash
# No stale hit from host-only code, or from a header that appears, goes or takes another's place.
# shellcheck source=tests/e2e/lib/test.sh
source "$(dirname "$0")/../lib/test.sh"
# shellcheck source=tests/e2e/lib/cache.sh
source "$repo_dir/tests/e2e/lib/cache.sh"

mkdir first second second/deep local
echo 'int from_second;' >second/h.h
echo 'int deep_second;' >second/deep/d.h
echo '#include "computed.h"' >second/indirect.h
echo '#include "guarded.h"' >local/user.h
printf '#ifndef GUARDED\n#define GUARDED\n#endif\n' >second/guarded.h
touch second/computed.h second/forced.h host.h
cat >a.cu <<'CU'
#include "h.h"
#include <deep/d.h>
#include <guarded.h>
#include "local/user.h"
#define NAME <indirect.h>
#include NAME
#if __has_include(<optional.h>)
int has_optional;
#endif
#ifndef __CUDA_ARCH__
#include "host.h"
#endif
CU
options=(-Iabsent -Ifirst -Isecond -include forced.h)
compile "${options[@]}"

# usage: appears FILE SYMBOL
appears() {
  compile "${options[@]}"
  was_hit
  mkdir -p "$(dirname "$1")"
  echo "int $2;" >"$1"
  compile "${options[@]}"
  defines "$2"
}
appears host.h host_only
appears first/h.h from_first
was_miss 'first/h.h appeared'
appears absent/h.h from_new_folder
appears h.h from_beside
appears first/deep/d.h deep_first
appears local/guarded.h beside_a_skipped_include
appears first/indirect.h computed_name
appears forced.h forced_from_here
appears second/optional.h has_optional
rm second/optional.h
compile_right "${options[@]}"
nm a.o >symbols
lacks symbols has_optional

# A file that has nothing to do with the compile is no reason to miss.
touch first/unrelated.h unrelated.o
compile "${options[@]}"
was_hit
