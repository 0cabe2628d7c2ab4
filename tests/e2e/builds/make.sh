#!/usr/bin/env bash
# Make with gpucc-nvcc as NVCC, and gpucc as CC and CXX.
# shellcheck source=tests/e2e/lib/builds.sh
source "$(dirname "$0")/../lib/builds.sh"

builds_and_rebuilds project/app make -s -C project CC=gpucc CXX=gpucc NVCC=gpucc-nvcc
