#!/usr/bin/env bash
# Sources that compile at the same time print their messages one source after another.
# shellcheck source=tests/e2e/lib/driver.sh
source "$(dirname "$0")/../lib/driver.sh"

for name in a b c; do
  for n in {1..200}; do echo "#warning $n"; done >$name.cu
done
cu --gpucc-jobs=6 -E a.cu b.cu c.cu 2>err >/dev/null
sed -n 's/^\(.\)\.cu:\([0-9]*\):.*warning.*/\1\2/p' err >order
equal "$(xargs <order)" "$(echo {a,b,c}{1..200})"
