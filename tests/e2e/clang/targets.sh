#!/usr/bin/env bash
# Target options mean what they mean with nvcc.
# shellcheck source=tests/e2e/lib/test.sh
source "$(dirname "$0")/../lib/test.sh"
# shellcheck source=tests/e2e/lib/clang.sh
source "$repo_dir/tests/e2e/lib/clang.sh"

gpucc -c k.cu -gencode 'arch=compute_80,code=[sm_80,sm_86]' --cuda-include-ptx=sm_90
equal "$(sass_targets k.o)" "sm_80 sm_86"
equal "$(ptx_targets k.o)" sm_90

images() { gpucc -### -c k.cu "$@" 2>&1 | grep -oE 'kind=[a-z]+,sm=[0-9a-z]+' | xargs; }
equal "$(images --cuda-gpu-arch=sm_90a)" "kind=elf,sm=90a"
equal "$(images -arch=sm_86)" "kind=elf,sm=86 kind=ptx,sm=86"
equal "$(images --gpucc-archs=8.0,gfx90a)" "kind=elf,sm=80"
[[ $(images) == kind=elf,sm=*kind=ptx,sm=* ]] || fail "the default is $(images)"
