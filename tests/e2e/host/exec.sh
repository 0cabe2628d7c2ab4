#!/usr/bin/env bash
# gpucc becomes the host compiler: the process, its words, its exit status and its death are the
# same.
# shellcheck source=tests/e2e/lib/driver.sh
source "$(dirname "$0")/../lib/driver.sh"

write_script fake <<'END'
echo $$ >pid
printf '%s<' "$@" >words
if [[ -n ${SIGNAL:-} ]]; then kill -"$SIGNAL" $$; fi
exit "${STATUS:-0}"
END
export GPUCC_HOST_COMPILER="$PWD/fake --first"

"$GPUCC" -c '-DA="x, y"' --unknown value -Wl,a,b -u name m.cc -o 'm m.o' &
wait $!
equal "$(cat pid)" $!
has words '^--first<-c<-DA="x, y"<--unknown<value<-Wl,a,b<-u<name<m.cc<-o<m m.o<'

STATUS=42 exits 42 gpucc -c m.cc
STATUS=42 exits 42 gpucc m.cc
SIGNAL=TERM exits 143 gpucc -c m.cc
SIGNAL=KILL exits 137 gpucc m.cc
