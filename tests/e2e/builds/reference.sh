#!/usr/bin/env bash
# docs/reference.md is current, and the man page has the same options.
# shellcheck source=tests/e2e/lib/driver.sh
source "$(dirname "$0")/../lib/driver.sh"

gpucc --help=markdown | diff "$repo_dir/docs/reference.md" - ||
  fail "run: build/bin/gpucc --help=markdown >docs/reference.md"

needs_program mandoc
gpucc --help=man >gpucc.1
mandoc -T lint -W error gpucc.1
mandoc -T ascii -O width=900 gpucc.1 | sed 's/.\x08//g' >page
# shellcheck disable=SC2016
grep -oE '`-[^`\\]+`' "$repo_dir/docs/reference.md" | tr -d '`' >options
has options '^--gpucc-archs=LIST$'
while read -r option; do
  grep -qF -- "$option" page || fail "the man page lacks $option"
done <options
