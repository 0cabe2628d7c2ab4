#!/usr/bin/env bash
# Options that change device code have nvcc's effect, and the fat binary is nvcc's byte for byte.
# shellcheck source=tests/e2e/lib/test.sh
source "$(dirname "$0")/../lib/test.sh"
# shellcheck source=tests/e2e/lib/sass.sh
source "$repo_dir/tests/e2e/lib/sass.sh"

cat >a.cu <<'CU'
extern "C" __global__ void __launch_bounds__(256, 4) f(float* p, const float* q) {
  p[threadIdx.x] = sqrtf(q[0]) / q[1] * q[2] + __powf(q[3], tanhf(q[4]));
}
CU
nvcc=$(command -v nvcc)
same_sass "$nvcc" "80 86" a.cu --use_fast_math -maxrregcount=32 -restrict
same_sass "$nvcc" "80 86" a.cu -G -fmad=false
same_sass "$nvcc" "80 86 90a" a.cu -Xptxas -O1,-dlcm=cg -ftz=true
for object in ours theirs; do objcopy -O binary -j .nv_fatbin $object.o $object.fatbin; done
cmp ours.fatbin theirs.fatbin
