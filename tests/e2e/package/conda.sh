#!/usr/bin/env bash
# The conda package installs beside conda-forge's CUDA compiler, and finds it with no activation.
# shellcheck source=tests/e2e/lib/package.sh
source "$(dirname "$0")/../lib/package.sh"

needs_program micromamba
make_packages --conda
micromamba create --yes --quiet --prefix "$venv" --override-channels --channel "file://$PWD/dist/conda" \
  --channel conda-forge gpucc cuda-nvcc-impl=13.0
bare_path=$(path_without_nvcc)
bare "$venv/bin/gpu++" --cuda-gpu-arch=sm_80 -MD -c k.cu
has k.d "$venv/.*/cuda_runtime.h"
bare "$venv/bin/gpu++" k.o m.cc -o app
./app
has_kernel app k
