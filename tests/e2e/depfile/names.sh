#!/usr/bin/env bash
# A depfile's place and target are the ones gcc picks.
# shellcheck source=tests/e2e/lib/driver.sh
source "$(dirname "$0")/../lib/driver.sh"

mkdir -p run/sub run/o.dir
cp k.cu run/sub/k.cu
cd run

# Prints the depfile that a command writes, and its target.
result() {
  rm -f ./*.d o.dir/*.d
  "$@" >"$test_dir/stdout"
  local file
  file=$(find . -name '*.d' | grep .)
  echo "$file: $(rule_targets "$file"), $(wc -c <"$test_dir/stdout") bytes on stdout"
}
compare() {
  local expected
  expected=$(result gcc -x c++ -D__global__= sub/k.cu "$@")
  equal "$(result cu sub/k.cu "$@")" "$expected"
}
compare -MD -c
compare -MMD -c -o o.dir/x.y.o
compare -MD -c -o o.dir/plain
compare -MD -MT first -MQ 'second $ #' -MFx.d -c -o 'o.dir/a b.o'
compare -MD -E -o o.dir/k.ii
compare -M -o x.d
compare -MM -MF x.d
compare -Wp,-MMD,x.d -c
compare -MD -shared -fPIC -o o.dir/l.so
