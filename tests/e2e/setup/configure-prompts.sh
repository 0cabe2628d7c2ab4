#!/usr/bin/env bash
# On a terminal configure asks, offers what it detected, and asks again after an invalid answer.
# shellcheck source=tests/e2e/lib/setup.sh
source "$(dirname "$0")/../lib/setup.sh"

converse() { python3 "$repo_dir/tests/e2e/setup/converse.py" "$GPUCC" configure "$@" >"$test_dir/shown"; }
shown=$test_dir/shown
echo '# gpucc' >MODULE.bazel
write_cudnn cudnn "$cuda_major"

# Giving up writes nothing.
exits 1 converse <<<$'Build CUDA => y\nCUDA toolkit => ^D'
has "$shown" 'nothing was written'
exits 130 converse <<<'Build CUDA => ^C'
equal "$(files .)" "MODULE.bazel cudnn k.cu m.cc"

HOME=$PWD converse <<END
Build CUDA code \[yes\] => perhaps
Build CUDA code \[yes\] =>
CUDA toolkit's folder \[/.+\] => /nowhere
CUDA toolkit's folder \[/.+\] =>
CUDA compiler .*\[nvcc\] =>
CUDA targets => sm_35
CUDA targets => sm_80, sm_90
cuDNN's folder => ~/cudnn
Build HIP code => n
Build SYCL code => no
Host compiler \[$(command -v gcc)\] => /no/gcc
Host compiler =>
END
equal "$(count "$shown" '^gpucc: error:')" 4
has "$shown" "no CUDA toolkit in '/nowhere'"
equal "$(planned_images)" "elf:80 elf:90"
equal "$(variable CUDNN_INSTALL_PATH)" "$PWD/cudnn"
equal "$(variable CUDA_TOOLKIT_PATH)" "$(setting cuda-path)"

# A valid flag or variable is not asked about, an invalid one is, and a file's line is the default.
write_script my-cc <<<'exec g++ "$@"'
echo 'host-compiler = ./my-cc' >.gpucc.conf
TF_NEED_ROCM=0 TF_CUDA_CLANG=0 CUDA_TOOLKIT_PATH=/nowhere \
  converse --cuda --sycl=0 --gpucc-archs=sm_86 --cudnn-path=cudnn <<END
CUDA toolkit's folder =>
Host compiler \[$PWD/my-cc\] =>
END
has "$shown" "'/nowhere' comes from CUDA_TOOLKIT_PATH"
equal "$(setting archs) $(variable GCC_HOST_COMPILER_PATH)" "sm_86 $PWD/my-cc"

converse --yes --cuda=0 </dev/null
equal "$(variable TF_NEED_CUDA)" 0

needs_program hipcc
converse --cuda=0 --sycl=0 --gpucc-host-compiler=gcc <<END
Build HIP code => yes
ROCm's folder \[/.+\] =>
AMD targets => gfx9999
AMD targets => gfx90a
END
equal "$(setting archs) $(variable TF_ROCM_AMDGPU_TARGETS)" "gfx90a gfx90a"
