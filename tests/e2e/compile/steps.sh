#!/usr/bin/env bash
# Steps form a graph: the front ends wait for no other, and the host compile does not wait for
# ptxas.
# shellcheck source=tests/e2e/lib/driver.sh
source "$(dirname "$0")/../lib/driver.sh"

plan --cuda-gpu-arch=sm_80,sm_90 -c k.cu
has plan '^# k.cu: cudafe\+\+ \(after preprocess host\)$'
has plan '^# k.cu: cicc compute_80 \(after preprocess compute_80\)$'
has plan '^# k.cu: cicc compute_90 \(after preprocess compute_90\)$'
grep -E '^# k.cu: (write glue|preprocess glue|host compile)' plan >host
lacks host 'ptxas|fatbinary'
lacks plan gen_module_id_file
equal "$(files .)" "host k.cu m.cc plan"
no_temporaries

# The listing has another shape for PTX, and from sm_90 on.
for target in sm_80 sm_90 compute_90 sm_100f; do
  for mode in -c -dc --fatbin --ptx; do
    plan --cuda-gpu-arch=$target $mode k.cu
    has plan '^# k.cu: cicc'
  done
done

gpucc --cuda-gpu-arch=sm_86,sm_89 --gpucc-explain=1 --fatbin k.cu 2>err
equal "$(count err ': ran cicc')" 1
equal "$(sass_targets k.fatbin)" "sm_86 sm_89"
