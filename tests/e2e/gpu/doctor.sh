#!/usr/bin/env bash
# configure takes its targets from a real GPU, and doctor runs its probe there.
# shellcheck source=tests/e2e/lib/setup.sh
source "$(dirname "$0")/../lib/setup.sh"

needs_gpu
unset CUDA_VISIBLE_DEVICES
arch=$(nvidia-smi --query-gpu=compute_cap --format=csv,noheader | tr -d . | sed -n 1p)
configure
has .gpucc.conf "^archs = .*sm_$arch"
doctor cuda || fail "$(cat report)"
has report "^cuda/gpu ok .* sm_$arch\$"
has report '^cuda/probe ok compiles, links and runs$'
