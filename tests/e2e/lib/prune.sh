# shellcheck shell=bash
# Helpers for the tests of pruning. Source it after test.sh.

# Headers in this folder are taken for the C++ library's, once it is given to -isystem.
vetted_dir=include/c++/1
mkdir -p "$vetted_dir"

# usage: verified OPTION...    The compile passes verify mode, and needs no unpruned rerun.
verified() {
  gpucc --gpucc-prune=verify --gpucc-explain=1 "$@" 2>why || fail "$(cat why)"
  has why 'ran verify pruning'
  lacks why 'unpruned rerun'
}
