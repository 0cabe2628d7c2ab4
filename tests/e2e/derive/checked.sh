#!/usr/bin/env bash
# A compiler that does not preprocess as gpucc expects is noticed: in every compile if that shows in
# the pass that it always runs, and by verify mode otherwise.
# shellcheck source=tests/e2e/lib/test.sh
source "$(dirname "$0")/../lib/test.sh"
# shellcheck source=tests/e2e/lib/derive.sh
source "$repo_dir/tests/e2e/lib/derive.sh"

cat >odd-g++ <<'EOF'
#!/bin/bash
[[ $* == *$ODD_FOR* ]] && exec g++ -Dk=renamed "$@"
exec g++ "$@"
EOF
chmod +x odd-g++
export GPUCC_HOST_COMPILER=$PWD/odd-g++

ODD_FOR=k.cu explained --fatbin k.cu
equal "$(derived)" ""
has why "not derived: gcc's text for compute_90 is not gpucc's"
equal "$(kernels k.fatbin)" 'renamed(int*)'

ODD_FOR=nothing explained --gpucc-derive=verify --fatbin k.cu
has why 'ran verify derived passes .*: compute_86 agrees; compute_80 agrees$'
equal "$(grep -c 'ran preprocess compute' why)" 3

rm k.fatbin
ODD_FOR=__CUDA_ARCH__=860 refuses "does not preprocess 'k.cu' as gcc does" \
  gpucc --cuda-gpu-arch=sm_80,sm_86,sm_90 --gpucc-derive=verify --fatbin k.cu
has err "gcc's text for compute_86"
[[ ! -e k.fatbin ]]

# As the hint says, even once the wrong result is in the cache.
export GPUCC_CACHE=1 ODD_FOR=__CUDA_ARCH__=860
explained --fatbin k.cu
explained --gpucc-derive=0 --fatbin k.cu
equal "$(kernels k.fatbin | xargs)" 'k(int*) renamed(int*)'
