#!/usr/bin/env bash
# A toolkit that is named by a relative path keeps that path in depfiles and objects, as Bazel needs.
# Caching, warm starts and links work with it, and an rpath to it is absolute.
# shellcheck source=tests/e2e/lib/warm.sh
source "$(dirname "$0")/../lib/warm.sh"

toolkit=$(dirname "$(dirname "$(realpath "$(command -v nvcc)")")")
ln -s "$toolkit" tk
for _ in 1 2 3; do edit_right --cuda-path=tk/ -MD -g -lineinfo -fno-canonical-system-headers; done
was_warm cicc cudafe++
has a.d '(^| )tk/[^ ]*/cuda_runtime\.h'
lacks a.d "$toolkit/"
lacks a.o "$toolkit/"

cu --cuda-path=tk -dlto -fgpu-rdc --cudart=shared k.cu m.cc -o app
equal "$(sass_targets app)" sm_80
(cd / && "$test_dir/src/app")
