#!/usr/bin/env bash
# A line that compiles and links has its CUDA sources cached, and its link done by nvcc.
# shellcheck source=tests/e2e/lib/driver.sh
source "$(dirname "$0")/../lib/driver.sh"

write_rdc_sources
printf '#ifdef __CUDACC__\n#error taken for CUDA\n#endif\nint host_only;\n' >host.cc
line=(--gpucc-explain=1 -arch=sm_80 -rdc=true use.cu host.cc def.cu -Xlinker "-rpath,/some/where"
  -cudart shared -o app)
gpucc-nvcc "${line[@]}" 2>err
has err 'def.cu: ran cicc'
rm app
gpucc-nvcc "${line[@]}" 2>err
equal "$(count err 'cu: full hit')" 2
has_kernel app use
nm app >symbols
has symbols ' host_only$'
readelf -d app >dynamic
has dynamic 'libcudart.so'
has dynamic '/some/where'

rm app
no gpucc-nvcc "${line[@]}" -lmissing 2>err
has err 'cannot find -lmissing'
test ! -e app
no_temporaries
