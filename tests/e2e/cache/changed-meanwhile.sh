#!/usr/bin/env bash
# A file that changes or appears while the compile runs does not vouch for the older result.
# shellcheck source=tests/e2e/lib/test.sh
source "$(dirname "$0")/../lib/test.sh"
# shellcheck source=tests/e2e/lib/cache.sh
source "$repo_dir/tests/e2e/lib/cache.sh"

# The compiler runs `meanwhile` once, after the pass that reads the source for the host.
cat >compiler <<'SH'
#!/bin/sh
g++ "$@" || exit
case "$*" in *host.ii*) if [ -e meanwhile ]; then sh meanwhile && rm meanwhile; fi ;; esac
SH
chmod +x compiler
mkdir first second
echo 'int before;' >second/h.h
printf '#ifndef __CUDA_ARCH__\n#include <h.h>\n#endif\n' >a.cu
options=(-ccbin "$PWD/compiler" -Ifirst -Isecond)

echo 'echo "int edited;" >second/h.h' >meanwhile
compile "${options[@]}"
defines before
has why 'changed during the compile'
compile "${options[@]}"
defines edited

echo '// Another version.' >>a.cu
echo 'echo "int shadowing;" >first/h.h' >meanwhile
compile "${options[@]}"
defines edited
compile "${options[@]}"
defines shadowing
