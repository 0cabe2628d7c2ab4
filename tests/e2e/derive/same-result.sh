#!/usr/bin/env bash
# Derived passes give the object, the depfile and the kept texts that gcc's own passes give.
# shellcheck source=tests/e2e/lib/test.sh
source "$(dirname "$0")/../lib/test.sh"
# shellcheck source=tests/e2e/lib/derive.sh
source "$repo_dir/tests/e2e/lib/derive.sh"

folder="my \$dir#"
mkdir "$folder" && echo '#define SCALE(x) ((x) * FACTOR)' >"$folder/scale.h"
cat >a.cu <<'EOF'
#include <cassert>
#include <cuda_fp16.h>
__global__ void k(__half* p) { assert(p); *p = SCALE(__half2float(*p)); }
EOF
for derive in 0 1; do
  mkdir kept
  explained --gpucc-derive=$derive -I"$folder" -include scale.h '-DFACTOR=(1, 2)' -O2 -MD -MP \
    --keep --keep-dir=kept -c a.cu
  mkdir $derive && mv a.o a.d kept/*.ii $derive && rm -r kept
  [[ $derive == 1 ]] || lacks why derive
done
equal "$(derived)" "host compute_80 compute_86"
equal "$(grep -cE 'ran preprocess (host|compute)' why)" 1
equal "$(find 1 -name '*compute_*.ii' | wc -l)" 3
diff -r 0 1
no_temporaries
