#!/usr/bin/env bash
# Spaces, commas, quotes and shell syntax in names and macros stay text, whether gpucc runs the
# steps or nvcc does.
# shellcheck source=tests/e2e/lib/driver.sh
source "$(dirname "$0")/../lib/driver.sh"

odd="a b,c'd\"e\$(touch ran)\`touch ran\`;&*"
mkdir "$odd" "$odd/in $odd" "$odd/tmp $odd"
cd "$odd"
export TMPDIR="$PWD/tmp $odd"
echo 'constexpr int forced = 1;' >"${odd//\"/}.h"
echo '__global__ void k() {}' >"in $odd/h.h"
cat >"$odd.cu" <<'END'
#include <h.h>
#include <cstdio>
static_assert(forced == 1);
int main() { std::printf("%s\n%s\n", TEXT, __FILE__); }
END

check() {
  rm -f "$odd.o" "$odd.d"
  quietly cu -g "-Iin $odd" -include "${odd//\"/}.h" "-DTEXT=R\"x($odd)x\"" -MMD -c "$odd.cu"
  quietly gpucc "$odd.o" -o "$odd"
  equal "$("./$odd")" "$odd"$'\n'"$odd.cu"
  has_kernel "$odd" k
  prerequisites "$odd.d" >listed
  equal "$(count listed 'touch')" 3
  equal "$(find "$test_dir" -name ran)" ""
  no_temporaries
}
check
use_future_nvcc
check
