#!/usr/bin/env bash
# --version has the one shape that Bazel, Kokkos, Meson, CMake and autoconf all accept.
# shellcheck source=tests/e2e/lib/driver.sh
source "$(dirname "$0")/../lib/driver.sh"

release=$(real_nvcc --version | grep -oE 'V[0-9.]+')
for driver in gpucc gpu++; do
  $driver --version >out
  equal "$(head -n 1 out)" "gcc $(gcc --version | sed -n '1s/^[^ ]* //p')"
  has out 'Free Software Foundation'
  has out '^gpucc [0-9]+\.[0-9]+\.[0-9]+$'
  equal "$(tail -n 1 out)" "nvcc: NVIDIA (R) Cuda compiler driver, $release"
  equal "$(grep -oE 'V[0-9]+\.[0-9]+\.[0-9]+' out)" "$release"
done

gpucc --cuda-path=missing --version >out
has out '^gpucc [0-9]'
lacks out nvcc
