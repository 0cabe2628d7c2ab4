#!/usr/bin/env bash
# Headers are listed as the line spells their folders, with links unresolved: Bazel compares the
# two.
# shellcheck source=tests/e2e/lib/driver.sh
source "$(dirname "$0")/../lib/driver.sh"

mkdir real
touch real/system.h real/user.h
ln -s real declared_folder
printf '#include <system.h>\n#include "user.h"\n' >a.cu
cu -no-canonical-prefixes -fno-canonical-system-headers -isystem "$PWD/declared_folder" \
  -iquote declared_folder -MD -c a.cu
prerequisites a.d >listed
has listed "^$PWD/declared_folder/system.h\$"
has listed 'declared_folder/user.h$'
lacks listed "/real/|$TMPDIR|tmpxft"
