#!/usr/bin/env bash
# The host's stub can name the device constants of headers whose namespaces nothing else uses.
# shellcheck source=tests/e2e/lib/test.sh
source "$(dirname "$0")/../lib/test.sh"
# shellcheck source=tests/e2e/lib/prune.sh
source "$repo_dir/tests/e2e/lib/prune.sh"

printf '#include <cuda/std/numbers>\n#include <thrust/functional.h>\n' | cat - k.cu >a.cu
verified --cuda-gpu-arch=sm_80 -c a.cu
