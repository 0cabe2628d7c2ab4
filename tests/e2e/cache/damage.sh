#!/usr/bin/env bash
# Damaged entries, another format's entries and a cache that cannot exist fail no build.
# shellcheck source=tests/e2e/lib/test.sh
source "$(dirname "$0")/../lib/test.sh"
# shellcheck source=tests/e2e/lib/cache.sh
source "$repo_dir/tests/e2e/lib/cache.sh"

cp k.cu a.cu
compile_right -O2
check() {
  compile -O2
  cmp a.o uncached.o
  was_miss ''
  compile -O2
  was_hit
}
for entry in $(cache_entries); do truncate -s -1 "$entry"; done
check
for entry in $(cache_entries); do : >"$entry"; done
check
for entry in $(cache_entries); do printf 'XXXX' | dd of="$entry" bs=1 seek=70 conv=notrunc status=none; done
check
for entry in $(cache_entries); do sed -i '1s/gpucc cache 1/gpucc cache 9/' "$entry"; done
for file in "$GPUCC_CACHE_DIR"/v2/*/counters; do echo nonsense >"$file"; done
check

# Each entry under another's name.
mapfile -t entries < <(cache_entries)
cp "${entries[0]}" first
for i in "${!entries[@]}"; do cp "${entries[i + 1]:-first}" "${entries[i]}"; done
check

# Each entry missing in turn, as after a trim.
for entry in $(cache_entries); do
  rm -f "$entry"
  compile -O2
  cmp a.o uncached.o
done

# With no place for it, the cache is quietly off.
GPUCC_CACHE_DIR=/proc/nowhere cu -O2 -c a.cu -o a.o 2>err
env -u GPUCC_CACHE_DIR -u HOME -u XDG_CACHE_HOME "$GPUCC" -arch=sm_80 -c k.cu 2>>err
equal "$(cat err)" ""
cmp a.o uncached.o
