#!/usr/bin/env bash
# Random edits to a C or C++ source, its headers, compiler, flags, variables and folders never make
# a cached result differ from an uncached one. GPUCC_TEST_SEED picks the edits; --slow makes 2,000,
# and GPUCC_TEST_EDITS sets any other number.
# shellcheck source=tests/e2e/lib/driver.sh
source "$(dirname "$0")/../lib/driver.sh"

needs_program clang
steps=200
[[ -z ${GPUCC_TEST_SLOW:-} ]] || steps=2000
python3 "$repo_dir/tests/e2e/cache/random_edits.py" "$GPUCC" host "${GPUCC_TEST_SEED:-1}" "${GPUCC_TEST_EDITS:-$steps}"

# The comparison means something only if the cache was used.
gpucc cache stats | tee stats
has stats '^host hits +[1-9][0-9]'
