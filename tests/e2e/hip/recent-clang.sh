#!/usr/bin/env bash
# A recent clang's objects, which name the fat binary each in its own way, link from an archive.
# shellcheck source=tests/e2e/lib/test.sh
source "$(dirname "$0")/../lib/test.sh"
# shellcheck source=tests/e2e/lib/hip.sh
source "$repo_dir/tests/e2e/lib/hip.sh"
# shellcheck source=tests/e2e/lib/clang.sh
source "$repo_dir/tests/e2e/lib/clang.sh"

cat >r.hip <<'HIP'
struct dim3 { unsigned x, y, z; };
extern "C" int hipLaunchKernel(const void*, dim3, dim3, void**, unsigned long, void*);
__attribute__((global)) void NAME(int* p) { *p = 1; }
HIP
export GPUCC_HIP_COMPILER=$clang
for name in one two; do
  gpucc --offload-arch=gfx906 -nogpuinc -nogpulib -fgpu-rdc -DNAME=$name -c r.hip -o $name.o
done
ar rc libr.a one.o two.o
gpucc m.cc -nogpulib -Wl,--whole-archive libr.a -Wl,--no-whole-archive -o app
equal "$(hip_kernels app)" "gfx906: one two"
