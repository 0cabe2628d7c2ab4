#!/usr/bin/env bash
# Machines share results through a folder, with no server.
# shellcheck source=tests/e2e/lib/test.sh
source "$(dirname "$0")/../lib/test.sh"
# shellcheck source=tests/e2e/lib/remote.sh
source "$repo_dir/tests/e2e/lib/remote.sh"

cp k.cu a.cu
team="$test_dir/our team"
export GPUCC_REMOTE_CACHE=file://$team
compile_c
has why 'warning: .*the folder does not exist; create or mount it'
test ! -e "$team"

# Entries take the folder's permissions, whatever the writer's umask.
mkdir -m 2775 "$team"
umask 077
new_machine
compile_c
compile
mv a.o first.o
new_machine
equal "$(find "$team" -mindepth 1 -printf '%y%m\n' | sort -u | xargs)" "d2775 f664"
compile
was_hit
cmp a.o first.o
compile_c
was_hit
equal "$(counter 'remote full hits')" 2

# A macro that the source does not use does not stop another machine's hit.
new_machine
compile_c -DCOMMIT=1a2b
was_hit

find "$team" -type f -exec truncate -s -1 {} +
new_machine
compile_c --gpucc-remote-cache-read-only=1
was_miss damaged
damage_is_repaired
refuses 'absolute path' gpucc --gpucc-remote-cache=file://team -c a.c
