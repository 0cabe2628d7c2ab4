#!/usr/bin/env bash
# Random edits to a CUDA source, its headers, flags, variables and folders never make a cached
# result differ from an uncached one. GPUCC_TEST_SEED picks the edits, and --slow makes 100,
# and GPUCC_TEST_EDITS sets any other number.
# shellcheck source=tests/e2e/lib/test.sh
source "$(dirname "$0")/../lib/test.sh"

steps=12
[[ -z ${GPUCC_TEST_SLOW:-} ]] || steps=100
python3 "$repo_dir/tests/e2e/cache/random_edits.py" "$GPUCC" cuda "${GPUCC_TEST_SEED:-1}" "${GPUCC_TEST_EDITS:-$steps}"

# The comparison means something only if the cache was used at both levels.
gpucc cache stats | tee stats
has stats '^full hits +[1-9]'
has stats '^steps reused +[1-9]'
has stats '^warm starts +[1-9]'
