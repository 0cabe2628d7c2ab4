#!/usr/bin/env bash
# A miss redoes only the steps whose inputs changed, and says why.
# shellcheck source=tests/e2e/lib/test.sh
source "$(dirname "$0")/../lib/test.sh"
# shellcheck source=tests/e2e/lib/cache.sh
source "$repo_dir/tests/e2e/lib/cache.sh"

write() { printf '__global__ void k(int* p) { *p = %s; }\nint host() { return %s; }\n' "$1" "$2" >a.cu; }
export GPUCC_ARCHS=sm_80,sm_90
write 1 1
compile -g
was_miss 'new to the cache'

write 1 2
compile_right -g
was_miss 'a.cu changed'
equal "$(steps_run)" "cudafe++, host compile"

write 234 2
compile_right -g
equal "$(steps_run)" "cudafe++, cicc compute_80, ptxas sm_80, cicc compute_90, ptxas sm_90"
has why 'ran cicc compute_80 .*: input .* changed'

compile_right -g --cuda-gpu-arch=sm_80,sm_90,sm_100
equal "$(steps_run)" "cicc compute_100, ptxas sm_100"

compile_right -g -Xptxas -O1
was_miss 'option -O1 was added'
equal "$(steps_run)" "ptxas sm_80, ptxas sm_90"

# The first version is still there.
write 1 1
compile -g
was_hit
