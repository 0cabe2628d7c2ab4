#!/usr/bin/env bash
# doctor shows each setting with its origin and without credentials, and reports bad ones.
# shellcheck source=tests/e2e/lib/setup.sh
source "$(dirname "$0")/../lib/setup.sh"

echo 'cache-size = 2G' >.gpucc.conf
GPUCC_JOBS=3 gpucc doctor host --gpucc-archs=sm_80 >text
has text "cache-size +2G \(from $PWD/.gpucc.conf:1\)"
has text 'jobs +3 \(from GPUCC_JOBS\)'
has text 'archs +sm_80 \(from .--gpucc-archs'
has text "compiler +gcc $(g++ -dumpfullversion) at /"
has text 'probe +compiles and links'
has text '^0 problems, 0 warnings$'
lacks text '^cuda$'
no_temporaries
[[ ! -e $GPUCC_CACHE_DIR ]] || fail "doctor made a cache"

echo 'remote-cache = http://me:hunter2@127.0.0.1:1/x' >.gpucc.conf
GPUCC_CACHE_DIR=$PWD/k.cu/cache doctor host
has report '^settings/remote-cache ok http://127.0.0.1:1/x'
has report "^settings/cache-dir warning cannot write in '$PWD/k.cu'"
lacks report.json hunter2
rm .gpucc.conf
exits 1 doctor host --gpucc-remote-cache-token=hunter2 --gpucc-host-compiler=/bin/false --gpucc-archs=what
has report '^settings/remote-cache-token ok not shown'
has report "^settings/archs problem 'what'"
has report "^host/compiler problem '/bin/false' is not a working"
lacks report.json hunter2

echo 'jobs = many' >.gpucc.conf
exits 1 doctor
has report "^settings/reading problem invalid value 'many' for jobs in .*:1 use a whole number"
exits 1 gpucc doctor >text
has text '^ +hint: use a whole number$'
rm .gpucc.conf

write_script no-linker <<'END'
[[ " $* " == *" -E "* ]] || { echo 'ld: not found' >&2; exit 1; }
exec g++ "$@"
END
exits 1 doctor host --gpucc-host-compiler="$PWD/no-linker"
has report '^host/probe problem .*ld: not found'

refuses "no section 'metal'" gpucc doctor metal
refuses "does not take '--jsn'" gpucc doctor --jsn
