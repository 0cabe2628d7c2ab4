#!/usr/bin/env bash
# A SYCL kernel in a static library runs on the processor, after an ordinary link.
# shellcheck source=tests/e2e/lib/test.sh
source "$(dirname "$0")/../lib/test.sh"

needs_sycl
export SYCL_TOOLKIT_PATH=$dev_dir/sycl OCL_ICD_FILENAMES=$dev_dir/sycl/lib/intel-ocl-cpu/libintelocl.so
cat >sum.cc <<'CC'
#include <sycl/sycl.hpp>
int sum_of_squares(int n) {
  sycl::queue queue(sycl::cpu_selector_v);
  int* squares = sycl::malloc_shared<int>(n, queue);
  queue.parallel_for(n, [=](sycl::item<1> item) {
    const int i = item.get_id(0);
    squares[i] = sycl::sqrt(1.0f * i * i) * i + 0.5f;
  }).wait();
  int sum = 0;
  for (int i = 0; i < n; ++i) sum += squares[i];
  return sum;
}
CC
printf '#include <cstdio>\nint sum_of_squares(int);\nint main() { std::printf("%%d", sum_of_squares(10)); }\n' >main.cc
gpucc -sycl_compile -O2 -c sum.cc -MMD -fsycl-unnamed-lambda
equal "$(cat sum.d)" "sum.o: sum.cc"
ar rc libsum.a sum.o
gpucc -link_stage main.cc libsum.a -o app
equal "$(./app)" 285

mv sum.o first.o
gpucc -sycl_compile -O2 -c sum.cc -MMD -fsycl-unnamed-lambda --gpucc-explain=1 2>why
has why 'full hit$'
GPUCC_CACHE=0 gpucc -sycl_compile -O2 -c sum.cc -fsycl-unnamed-lambda
cmp sum.o first.o

gpucc -fsycl -fPIC -shared -x c++ sum.cc -o libshared.so
gpucc main.cc ./libshared.so -o app
equal "$(./app)" 285

"$SYCL_TOOLKIT_PATH/bin/icpx" -fsycl --offload-new-driver -c sum.cc
refuses "the kernels of 'sum.o' would be missing" gpucc main.cc sum.o
