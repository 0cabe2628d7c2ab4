# shellcheck shell=bash
# Helpers for the tests of derived passes. Source it after test.sh.

export GPUCC_CACHE=0

# usage: explained OPTION...    Compiles for three targets. The explanation goes to `why`.
explained() { gpucc --cuda-gpu-arch=sm_80,sm_86,sm_90 --gpucc-explain=1 "$@" 2>why || fail "$(cat why)"; }

# The passes that were derived, as in "host compute_80".
derived() { sed -nE 's/.*: ran derive (host|compute_[0-9a-z]*) .*/\1/p' why | xargs; }
