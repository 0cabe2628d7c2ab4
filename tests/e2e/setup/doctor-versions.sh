#!/usr/bin/env bash
# doctor says which of the toolkit, host compiler, clang, targets and cuDNN do not fit together.
# shellcheck source=tests/e2e/lib/setup.sh
source "$(dirname "$0")/../lib/setup.sh"

write_future_gcc future-cxx
exits 1 doctor cuda --gpucc-host-compiler="$PWD/future-cxx"
has report '^cuda/compiler problem .*does not accept the host compiler .* unsupported GNU version.* later than [0-9]+'

exits 1 doctor cuda --gpucc-archs=sm_80,sm_35
has report '^cuda/targets problem .*cannot compile for sm_35 this toolkit supports sm_'

write_cudnn old 11
CUDNN_INSTALL_PATH=old exits 1 doctor cuda --gpucc-archs=sm_80
has report "^cuda/cudnn ok cuDNN 9.1.2 $PWD/old/lib/libcudnn.so.9 CUDNN_INSTALL_PATH"
has report "^cuda/cudnn problem this cuDNN is for CUDA 11, and the toolkit is $cuda_version"
equal "$(count report ' problem ')" 1

write_script old-clang <<'END'
exec g++ -D__clang_major__=19 -D__clang_minor__=1 -D__clang_patchlevel__=0 "$@"
END
if ((cuda_major >= 13)); then
  exits 1 doctor cuda --gpucc-cuda-compiler="$PWD/old-clang"
  has report '^cuda/compiler problem clang 19.1.0 cannot compile with CUDA .*clang 21 or later'
fi

# shellcheck source=tests/e2e/lib/clang.sh
source "$repo_dir/tests/e2e/lib/clang.sh"
write_cudnn right "$cuda_major"
CUDNN_INSTALL_PATH=right doctor cuda
has report "^cuda/compiler ok clang ${clang##*-}\..* GPUCC_CUDA_COMPILER"
has report '^cuda/probe ok'
