#!/usr/bin/env bash
# The host's chain is longer than that of a target whose cicc run others share, so it starts first.
# shellcheck source=tests/e2e/lib/test.sh
source "$(dirname "$0")/../lib/test.sh"

echo '__global__ void f(int* p) { *p = 1; }' >plain.cu
gpucc --cuda-gpu-arch=sm_{80,86,90} --gpucc-jobs=1 -v -c plain.cu 2>commands
equal "$(sed -nE 's,.*/(cudafe\+\+) .*,\1,p; s,.*/cicc .*-arch (compute_[0-9]+).*,\1,p' commands | xargs)" \
  "compute_90 cudafe++ compute_80"
