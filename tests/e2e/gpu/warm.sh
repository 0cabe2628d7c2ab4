#!/usr/bin/env bash
# Programs that were compiled warm, or cut off after an edit, compute the right values.
# shellcheck source=tests/e2e/lib/warm.sh
source "$(dirname "$0")/../lib/warm.sh"

# shellcheck source=tests/e2e/lib/gpu.sh
source "$repo_dir/tests/e2e/lib/gpu.sh"

# usage: runs_right NAME KERNEL_VALUE ARGUMENT FIRST_LINE
runs_right() {
  cat >"$1.cu" <<END
$4
#include "common.h"
#include "expect.h"
namespace { __global__ void add(int* p, int n) { *p = n + $2; } }
int main() {
  expect($2 + $3, add, $3);
  expect(7, fill<int>, 7 + *tally());
}
END
  native --gpucc-explain=1 -c "$1.cu" 2>why
  gpucc "$1.o" -o app
  ./app
}

for n in 1 2 3 4; do runs_right s$n $n 10 ''; done
was_warm cudafe++ cicc "host compile"
runs_right s4 4 20 ''
has why ': reused cicc'
runs_right s4 4 20 '// A comment.'
equal "$(steps_run)" ""
runs_right s4 5 20 ''
has why ': ran cicc'
