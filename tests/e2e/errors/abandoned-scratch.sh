#!/usr/bin/env bash
# A later compile removes the temporary folder of a gpucc that was killed, and nothing else.
# shellcheck source=tests/e2e/lib/driver.sh
source "$(dirname "$0")/../lib/driver.sh"

# shellcheck disable=SC2016
write_script killer <<<'if [[ " $* " == *" k.cu "* ]]; then kill -KILL $PPID; else exec gcc "$@"; fi'
exits 137 cu --gpucc-host-compiler=./killer --gpucc-jobs=1 -c k.cu 2>err
left=$(files "$TMPDIR")
[[ $left == gpucc-?????? ]]
compile_something() { cu -E -x cuda /dev/null --cuda-host-only >/dev/null; }

compile_something
equal "$(files "$TMPDIR")" "$left"

cp -a "$TMPDIR/$left" "$TMPDIR/gpucc-Active"
cp -a "$TMPDIR/$left" elsewhere
ln -s "$PWD/elsewhere" "$TMPDIR/gpucc-Linked"
mkdir -m 700 "$TMPDIR/gpucc-master"
touch -h -d '2 hours ago' "$TMPDIR"/* elsewhere
exec {lock}<>"$TMPDIR/gpucc-Active/.gpucc-in-use"
flock "$lock"
compile_something
equal "$(files "$TMPDIR")" "gpucc-Active gpucc-Linked gpucc-master"
test -e elsewhere/.gpucc-in-use
