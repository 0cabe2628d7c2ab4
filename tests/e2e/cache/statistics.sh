#!/usr/bin/env bash
# The statistics give hit rates, time saved and reasons, as text and as JSON, until they are zeroed.
# shellcheck source=tests/e2e/lib/driver.sh
source "$(dirname "$0")/../lib/driver.sh"
# shellcheck source=tests/e2e/lib/host_cache.sh
source "$repo_dir/tests/e2e/lib/host_cache.sh"

settle
for _ in 1 2 3; do gpucc -c m.cc; done
echo '// changed' >>m.cc
gpucc -c m.cc
for _ in 1 2; do cu -c k.cu; done
cu -c k.cu -fdump-tree-original
gpucc-nvcc -MD -c m.cc

gpucc cache stats >report
has report '^host hit rate +50.0%'
has report '^GPU hit rate +50.0%'
has report '^  1 because the source changed'
has report '^  1 because gpucc cannot follow -fdump-tree-original'
has report '^  1 because nvcc does more for it than run the host compiler'
equal "$(statistic 'host["hits"], host["misses"], host["hit_rate"]')" '(2, 2, 0.5)'
equal "$(statistic 'gpu["hits"], gpu["misses"], gpu["uncacheable"], gpu["fallbacks"]')" '(1, 1, 1, 0)'
equal "$(statistic 'gpu["miss_reasons"]')" "{'it is new to the cache': 1}"
equal "$(statistic 'cpu_seconds_saved > 0.1')" True

size=$(statistic bytes)
gpucc cache zero
equal "$(statistic 'host["hits"], host["hit_rate"], host["miss_reasons"], bytes')" "(0, None, {}, $size)"
gpucc -c m.cc
equal "$(statistic 'host["hits"]')" 1
