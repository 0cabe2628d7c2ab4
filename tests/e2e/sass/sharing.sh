#!/usr/bin/env bash
# Targets share a cicc run only where that gives nvcc's code: not across sm_80 and sm_86 for the
# functions in which libdevice branches on the target, and not when the source itself does, or
# bounds a launch, which makes cicc tune for the occupancy of each target.
# shellcheck source=tests/e2e/lib/test.sh
source "$(dirname "$0")/../lib/test.sh"
# shellcheck source=tests/e2e/lib/sass.sh
source "$repo_dir/tests/e2e/lib/sass.sh"

find_toolkits
echo '__global__ void f(float* p) { p[0] = sinf(p[1]) + expf(p[2]); }' >plain.cu
echo '__global__ void f(float* p) { p[0] = sinpif(p[1]); }' >sinpi.cu
echo '__global__ void f(float* p) { p[0] = cospi(p[1]); }' >cospi.cu
printf '#include <cmath>\n__global__ void f(float* p) { p[0] = std::tgamma(p[1]); }\n' >tgamma.cu
printf '__global__ void f(int* p) {\n#ifdef __CUDA_ARCH__\n*p = __CUDA_ARCH__;\n#endif\n}\n' >macro.cu
echo '__global__ void __launch_bounds__(128) f(int* p) { *p = 1; }' >bounded.cu
shared() { sed -n 's/.*ran share cicc compute_\([0-9]*\).*/\1/p' explanation | xargs; }

for nvcc in "${toolkits[@]}"; do
  same_sass "$nvcc" "80 86 89" plain.cu
  equal "$(shared)" "86 89"
  same_sass "$nvcc" "80 86 89" sinpi.cu
  equal "$(shared)" 89
done
for source in cospi.cu tgamma.cu macro.cu bounded.cu; do
  same_sass "${toolkits[0]}" "80 86" "$source"
  equal "$(shared)" ""
done
