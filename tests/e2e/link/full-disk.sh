#!/usr/bin/env bash
# nvlink and fatbinary exit 0 when they cannot write, and the link must fail all the same.
# shellcheck source=tests/e2e/lib/driver.sh
source "$(dirname "$0")/../lib/driver.sh"

cu -fgpu-rdc -c k.cu m.cc
real=$(realpath "$(toolkit_bin)")
mkdir -p toolkit/bin
for entry in "$real"/../*; do [[ $entry == */bin ]] || ln -s "$entry" toolkit/; done
ln -s "$real"/* toolkit/bin/
cp --remove-destination "$real/nvcc" toolkit/bin/

# A limit on the size of files fails their writes as a full disk does.
for tool in nvlink fatbinary; do
  rm toolkit/bin/$tool
  write_script toolkit/bin/$tool <<END
if [[ \$FULL == $tool ]]; then trap '' XFSZ && ulimit -f "\$BLOCKS"; fi
exec '$real/$tool' "\$@"
END
done
for BLOCKS in 0 1; do
  for FULL in nvlink fatbinary; do
    export BLOCKS FULL
    for options in m.o '-dlink -fatbin'; do
      read -ra words <<<"$options"
      refuses "$FULL .*output incomplete" gpucc --cuda-path="$PWD/toolkit" k.o "${words[@]}" -o out
      test ! -e out
    done
  done
done
FULL=no quietly gpucc --cuda-path="$PWD/toolkit" k.o m.o -o out
has_kernel out k
