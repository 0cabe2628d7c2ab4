#!/bin/bash
# Actions run the compilers by their absolute paths. The runfiles have the client's copy of each as
# REPOSITORY/machine/PATH, so a worker with another file there would build something else.
set -u
shopt -s globstar nullglob
cd "$TEST_SRCDIR" || exit

status=0
checked=0
for copy in */machine/**; do
  [[ -f $copy ]] || continue
  path=/${copy#*/machine/}
  checked=$((checked + 1))
  if [[ ! -f $path ]]; then
    echo "missing on the worker: $path"
    status=1
  elif ! cmp -s "$copy" "$path"; then
    echo "different on the worker: $path"
    status=1
  fi
done
echo "compared $checked files"
gpucc=(./*gpucc_toolchain/bin/gpucc)
"${gpucc[0]}" --help >/dev/null || status=1
exit "$status"
