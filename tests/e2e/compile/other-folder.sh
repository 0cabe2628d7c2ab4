#!/usr/bin/env bash
# With -ffile-prefix-map and -frandom-seed, another folder gives the same bytes.
# shellcheck source=tests/e2e/lib/driver.sh
source "$(dirname "$0")/../lib/driver.sh"

export GPUCC_CACHE=0
mkdir -p first_tree/include
echo '__device__ inline const char* where() { return __FILE__; }' >first_tree/include/h.cuh
cat >first_tree/a.cu <<'END'
#include <h.cuh>
namespace { __global__ void k(const char** p) { p[0] = __FILE__; p[1] = where(); } }
int main(int argc, char**) { if (argc > 1) k<<<1, 1>>>(nullptr); }
END
cp -r first_tree second_longer_tree
touch -d 2001-01-01 first_tree/a.cu first_tree/include/h.cuh

status=0
in_both() {
  for tree in *_tree; do
    cd "$tree"
    cu -ffile-prefix-map="$PWD"=. -frandom-seed=a -I"$PWD/include" "$@" "$PWD/a.cu" -o result
    cd ..
  done
  if ! cmp ./*_tree/result || grep -qa first_tree first_tree/result; then
    echo "the folder matters with $*" >&2
    status=1
  fi
}
in_both -c -g
in_both -c -G
in_both -c -O2 -lineinfo
in_both -fgpu-rdc
exit $status
