#!/usr/bin/env bash
# A host compiler that is too new for the toolkit gives one error, whose remedy works.
# shellcheck source=tests/e2e/lib/driver.sh
source "$(dirname "$0")/../lib/driver.sh"

write_script new-gcc <<<'exec gcc -U__GNUC__ -D__GNUC__=99 "$@"'
for path in --gpucc-jobs=2 --time=times.csv; do
  refuses 'rejects the host compiler.*new-gcc' \
    gpucc --gpucc-host-compiler=./new-gcc --cuda-gpu-arch=sm_80,sm_90 $path -c k.cu
  has err '^hint: .*-allow-unsupported-compiler'
  equal "$(count err .)" 3
done
test ! -e k.o
no_temporaries
cu --gpucc-host-compiler=./new-gcc -allow-unsupported-compiler -E k.cu -o k.ii
has k.ii 'void k\('

if command -v clang-22 >/dev/null && ! real_nvcc -ccbin clang-22 -E k.cu >/dev/null 2>&1; then
  refuses 'rejects the host compiler.*clang-22' cu --gpucc-host-compiler=clang-22 -c k.cu
fi
