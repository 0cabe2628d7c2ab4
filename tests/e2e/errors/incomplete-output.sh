#!/usr/bin/env bash
# ptxas and fatbinary exit 0 on a full disk. What they left is neither used nor stored.
# shellcheck source=tests/e2e/lib/toolkit.sh
source "$(dirname "$0")/../lib/toolkit.sh"

install_toolkit "$PWD"/tk/{bin,nvvm,include,lib}
for tool in ptxas fatbinary; do
  rm tk/bin/$tool
  # A limit on the size of files fails a write as a full disk does.
  write_script tk/bin/$tool <<END
if [[ -e '$PWD/$tool-full' ]]; then trap '' XFSZ; ulimit -f "\$(<'$PWD/$tool-full')"; fi
exec '$real_bin/$tool' "\$@"
END
done

for tool in ptxas fatbinary; do
  for kilobytes in 0 1; do
    echo $kilobytes >$tool-full
    refuses "$tool.* left its output incomplete" cu --cuda-path="$PWD/tk" -c k.cu
    no test -e k.o
  done
  rm $tool-full
done
cu --cuda-path="$PWD/tk" -c k.cu
has_kernel k.o k
