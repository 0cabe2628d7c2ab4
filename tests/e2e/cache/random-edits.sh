#!/usr/bin/env bash
# Random edits to a CUDA source, its headers, flags, variables and folders never make a cached
# result differ from an uncached one. GPUCC_TEST_SEED picks the edits, and --slow makes 500.
# shellcheck source=tests/e2e/lib/test.sh
source "$(dirname "$0")/../lib/test.sh"

steps=12
[[ -z ${GPUCC_TEST_SLOW:-} ]] || steps=500
python3 "$repo_dir/tests/e2e/cache/random_edits.py" "$GPUCC" cuda "${GPUCC_TEST_SEED:-1}" $steps

# The comparison means something only if the cache was used at both levels.
gpucc cache stats | tee stats
has stats '^full hits +[1-9]'
has stats '^steps reused +[1-9]'
