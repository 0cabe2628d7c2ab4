#!/usr/bin/env bash
# compdb makes HIP and SYCL sources readable to clangd.
# shellcheck source=tests/e2e/lib/builds.sh
source "$(dirname "$0")/../lib/builds.sh"

needs_slow
needs_program clangd-22
needs_program hipcc
needs_installed sycl
cat >a.hip <<'END'
#include <hip/hip_runtime.h>
__global__ void k(float* p) { p[threadIdx.x] = 1; }
void launch(float* p) { k<<<1, 32>>>(p); }
END
cat >b.cpp <<'END'
#include <sycl/sycl.hpp>
void launch(sycl::queue& queue, int* p) { queue.single_task([=] { *p = 1; }); }
END
cat >compile_commands.json <<END
[{"directory": "$PWD", "file": "a.hip", "command": "gpucc --offload-arch=gfx90a -c a.hip"},
 {"directory": "$PWD", "file": "b.cpp", "command": "gpucc -fsycl -c b.cpp"}]
END
quietly gpucc compdb "--gpucc-sycl-compiler=$dev_dir/sycl/bin/icpx" -o compile_commands.json
for source in a.hip b.cpp; do
  clangd-22 --check=$source --check-lines=1 --enable-config=0 >log 2>&1 || fail "$(grep '^E' log)"
  has log 'All checks completed, 0 errors'
done
