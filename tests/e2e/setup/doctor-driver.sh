#!/usr/bin/env bash
# What doctor and configure make of NVIDIA's driver and GPUs, shown with a stand-in for libcuda.
# shellcheck source=tests/e2e/lib/setup.sh
source "$(dirname "$0")/../lib/setup.sh"

gpucc -shared -fPIC "$repo_dir/tests/e2e/setup/fake_libcuda.c" -o libcuda.so.1
export LD_LIBRARY_PATH=$PWD
newer=$((cuda_major + 1))000

# A target that the toolkit lacks saves the probe's time.
FAKE_DRIVER="$newer 0" exits 1 doctor cuda --gpucc-archs=sm_35
has report "^cuda/driver ok for CUDA $((cuda_major + 1)).0 $PWD/libcuda.so.1"
has report '^cuda/gpu absent'
FAKE_DRIVER="0 34" exits 1 doctor cuda --gpucc-archs=sm_35
has report '^cuda/driver warning .* stub.*LD_LIBRARY_PATH'
FAKE_DRIVER="$newer 803" exits 1 doctor cuda --gpucc-archs=sm_35
has report '^cuda/driver problem .*error 803 .*reboot'
FAKE_DRIVER="11080 0 90" exits 1 doctor cuda --gpucc-archs=sm_35
has report '^cuda/driver problem the driver is too old.* CUDA 11.8'

# Machine code serves later GPUs of its generation only. The probe is not run on a GPU that it lacks.
FAKE_DRIVER="$newer 0 90 86" doctor cuda --gpucc-archs=sm_80
has report '^cuda/gpu ok Fake 0 sm_90$'
has report '^cuda/gpu ok Fake 1 sm_86$'
has report '^cuda/targets warning none of the targets runs on the Fake 0 add sm_90'
lacks report 'runs on the Fake 1'
has report '^cuda/probe ok compiles and links$'

# PTX serves any later GPU, so the probe is run. It fails, as the stand-in can launch nothing.
FAKE_DRIVER="$newer 0 90" exits 1 doctor cuda --gpucc-archs=compute_80
lacks report 'none of the targets'
has report '^cuda/probe problem .*fails when run'

FAKE_DRIVER="$newer 0 90 86" configure
equal "$(setting archs)" sm_86,sm_90,compute_90
rm .gpucc.conf

needs_installed cuda-12.9
FAKE_DRIVER="12040 0 90" doctor cuda --gpucc-archs=compute_80 --cuda-path="$dev_dir/cuda-12.9"
has report '^cuda/targets warning none of the targets .* cannot use PTX'
