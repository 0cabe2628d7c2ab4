#!/usr/bin/env bash
# stats, trim and clear, and the bound on the size.
# shellcheck source=tests/e2e/lib/test.sh
source "$(dirname "$0")/../lib/test.sh"
# shellcheck source=tests/e2e/lib/cache.sh
source "$repo_dir/tests/e2e/lib/cache.sh"

stat_of() { gpucc cache stats | sed -n "s/^$1  *//p"; }
kilobytes() { cache_entries | xargs -r stat -c %s | awk '{ n += $1 } END { print int(n / 1000) }'; }
version() {
  echo "__global__ void k(int* p) { *p = $1; }" >a.cu
  compile
}
version 1
version 1
equal "$(stat_of 'full hits') $(stat_of misses) $(stat_of 'steps run')" "1 1 4"

# Under a bound, what was used last stays and the oldest goes.
version 2
limit=$(($(stat_of size | cut -d' ' -f1 | tr -d .) * 100 + 200))
for n in 3 4 5 6 7 8 9; do
  GPUCC_CACHE_SIZE=${limit}k version $n
  version 1
  was_hit
  (($(kilobytes) <= limit))
done
version 2
was_miss ''

gpucc cache trim --gpucc-cache-size=40k
(($(kilobytes) <= 40 && $(cache_entries | wc -l) > 0))

mkdir -p "$GPUCC_CACHE_DIR"/v2/ab "$GPUCC_CACHE_DIR"/v3
theirs=("$GPUCC_CACHE_DIR"/{notes,v2/ab/notes,v3/entry})
touch "${theirs[@]}"
gpucc cache clear
equal "$(cache_entries)" "${theirs[1]}"
ls "${theirs[@]}"
equal "$(stat_of 'full hits')" 0
refuses 'stats, zero, clear, trim, flush and stop' gpucc cache purge
