#!/usr/bin/env bash
# A step that is killed runs once more, alone. If that fails too, the message names the cause.
# shellcheck source=tests/e2e/lib/test.sh
source "$(dirname "$0")/../lib/test.sh"
# shellcheck source=tests/e2e/lib/cache.sh
source "$repo_dir/tests/e2e/lib/cache.sh"

cat >compiler <<'SH'
#!/bin/sh
case "$*" in *compute_90.ii*)
  echo >>attempts
  [ "$(wc -l <attempts)" -gt "$KILLS" ] || kill -KILL $$ ;;
esac
exec g++ "$@"
SH
chmod +x compiler
cp k.cu a.cu
export GPUCC_CACHE=0 GPUCC_ARCHS=sm_80,sm_90
KILLS=1 compile -ccbin "$PWD/compiler"
has why 'preprocess compute_90 .*runs again, alone'
equal "$(sass_targets a.o)" "sm_80 sm_90"

rm a.o attempts
KILLS=9 refuses 'compute_90.* killed.* memory' gpucc -ccbin "$PWD/compiler" -c a.cu
equal "$(wc -l <attempts)" 2
test ! -e a.o
no_temporaries
