#!/usr/bin/env bash
# Files that the host compiler writes beside an object get gcc's names, and the object points to
# them.
# shellcheck source=tests/e2e/lib/driver.sh
source "$(dirname "$0")/../lib/driver.sh"

mkdir out
echo '__global__ void k() {} int main() { return 0; }' >a.cu
options=(--coverage -g -gsplit-dwarf -fstack-usage)
for _ in first again; do
  rm -f out/*
  cu "${options[@]}" -c a.cu -o out/x.o
  equal "$(files out)" "x.dwo x.gcno x.o x.su"
done
has out/x.su '^a.cu:1:.*main'
readelf --debug-dump=info,no-follow-links out/x.o >info
has info 'dwo_name.* out/x.dwo'

gpucc --coverage out/x.o -o app
./app
gcov -o out/x.o a.cu >/dev/null
has a.cu.gcov '^ +[1-9]\*?: +1:.*main'

# Compiled and linked in one go.
rm out/*
cu "${options[@]}" a.cu -o out/app
out/app
equal "$(files out)" "app app-a.dwo app-a.gcda app-a.gcno app-a.su"
