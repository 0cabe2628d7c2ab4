#!/usr/bin/env bash
# No stale hit after a tool is replaced, or on another processor or GPU.
# shellcheck source=tests/e2e/lib/test.sh
source "$(dirname "$0")/../lib/test.sh"
# shellcheck source=tests/e2e/lib/cache.sh
source "$repo_dir/tests/e2e/lib/cache.sh"

echo '__global__ void k() {} int NAME;' >a.cu

# The host compiler, and the assembler behind it.
for word in one two; do
  printf '#!/bin/sh\nexec g++ -DNAME=%s "$@"\n' $word >compiler
  chmod +x compiler
  compile -ccbin "$PWD/compiler"
  defines $word
done
was_miss "compiler's wrapper changed"
mkdir bin
for word in one two; do
  printf '#!/bin/sh\nexec %s --defsym as_%s=1 "$@"\n' "$(command -v as)" $word >bin/as
  chmod +x bin/as
  PATH=$PWD/bin:$PATH compile
  defines as_$word
done

# A toolkit of links to the real one, in which programs can be replaced.
real=$(nvcc --dryrun -c k.cu 2>&1 | sed -n 's/^#\$ _HERE_=//p')/..
mkdir -p kit/bin
for path in "$real"/*; do [[ $path == */bin ]] || ln -s "$path" kit/; done
ln -s "$real"/bin/* kit/bin/
rm kit/bin/{nvcc,ptxas,__nvcc_device_query}
cp "$real/bin/nvcc" kit/bin/
if [[ -d kit/targets && ! -f kit/include/cuda_runtime.h ]]; then # conda finds bin from within targets.
  rm kit/targets
  cp -rs "$(realpath "$real/targets")" kit/targets
  rm -r kit/targets/*/bin
fi
for level in 0 3; do
  printf '#!/bin/sh\nexec %s -O%s "$@"\n' "$real/bin/ptxas" $level >kit/bin/ptxas
  chmod +x kit/bin/ptxas
  compile_right --cuda-path=kit
done
was_miss 'ptxas changed'
equal "$(steps_run)" "ptxas sm_80"

# What `native` stands for is asked each time.
printf '#!/bin/sh\ncat %s\n' "$PWD/gpu" >kit/bin/__nvcc_device_query
chmod +x kit/bin/__nvcc_device_query
for arch in 80 90; do
  printf %s $arch >gpu
  compile --cuda-path=kit --cuda-gpu-arch=native
  equal "$(sass_targets a.o)" sm_$arch
done
