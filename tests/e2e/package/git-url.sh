#!/usr/bin/env bash
# pip builds and installs the last commit from a git URL, and then the checkout, on a machine with
# no toolkit.
# shellcheck source=tests/e2e/lib/package.sh
source "$(dirname "$0")/../lib/package.sh"
# shellcheck source=tests/e2e/lib/readme.sh
source "$repo_dir/tests/e2e/lib/readme.sh"

git -C "$repo_dir" rev-parse HEAD >/dev/null || skip "this is no git checkout"
python3 -m venv "$venv"
bare flock --close "$dev_dir/peers" pip install --quiet --no-cache-dir "gpucc[cuda] @ git+file://localhost$repo_dir"
has "$(echo "$venv"/lib/python*/site-packages/gpucc-*/WHEEL)" '^Tag: py3-none-manylinux_2_28_'
builds_a_program

bare pip uninstall --quiet --yes gpucc
equal "$(find "$venv" -type f -path "$venv/*gpu[c+]*")" ""

from_readme 'pip install'
(cd "$repo_dir" && bare flock --close "$dev_dir/peers" "${words[@]}" --quiet)
builds_a_program
