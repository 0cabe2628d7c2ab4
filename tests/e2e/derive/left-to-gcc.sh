#!/usr/bin/env bash
# gcc runs each pass that makes something new of the user's code, and all if anything is in doubt.
# shellcheck source=tests/e2e/lib/test.sh
source "$(dirname "$0")/../lib/test.sh"
# shellcheck source=tests/e2e/lib/derive.sh
source "$repo_dir/tests/e2e/lib/derive.sh"

# usage: with TEXT OPTION...
with() { printf '%b\n' "$1" | cat - k.cu >a.cu && explained "${@:2}" --fatbin a.cu; }

with '#if __CUDA_ARCH__ == 860\n#ifdef X extra\n#endif\n#endif'
has why 'preprocess compute_86 .*not derived: a directive lacks'
has why 'a.cu:2:10: warning: extra tokens'

with '#if __CUDA_ARCH__ == 860\nint only_here;\n#endif'
equal "$(derived)" compute_80
has why 'compute_86 .*not derived: code outside the vetted headers differs for it'

with '/* /* */' -Wall
equal "$(derived)" ""
has why 'not derived: gcc has messages for compute_90'
equal "$(grep -c 'warning: "/\*" within comment' why)" 1

with '#if __CUDA_ARCH__ == 800 && NONE\n#endif' -Wundef
has why 'not derived: only gcc can carry out -Wundef'
has why 'warning: "NONE" is not defined'

printf '#if __CUDA_ARCH__ == 800\n#error too old\n#endif\n' >a.cu
no gpucc --cuda-gpu-arch=sm_80,sm_90 -c a.cu 2>err
has err 'a.cu:2:2: error: #error too old'
