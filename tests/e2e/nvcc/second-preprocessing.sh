#!/usr/bin/env bash
# cudafe++'s output is preprocessed as nvcc does it.
# shellcheck source=tests/e2e/lib/driver.sh
source "$(dirname "$0")/../lib/driver.sh"

write_script renaming-gcc <<'END'
exec gcc -DOLD=renamed "$@"
END
export GPUCC_HOST_COMPILER=./renaming-gcc

cat >lambda.cu <<'END'
template <class F> __global__ void run(F f) { f(); }
int main(int count, char**) {
  auto f = [=] __device__ { return count; };
  if (count > 1) run<<<1, 1>>>(f);
  return __nv_is_extended_device_lambda_closure_type(decltype(f)) ? 7 : 1;
}
END
cu --extended-lambda lambda.cu
exits 7 ./a.out

# A macro of the compiler is back in that pass, though the source has undefined it.
printf '#undef OLD\nint OLD;\n#include "more.h"\n' >late.cu
echo 'int more;' >more.h
cu -c late.cu
nm late.o >symbols
has symbols ' renamed$'
