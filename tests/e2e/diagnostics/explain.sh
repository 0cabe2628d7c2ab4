#!/usr/bin/env bash
# explain says on stderr what ran, and which options had no effect.
# shellcheck source=tests/e2e/lib/driver.sh
source "$(dirname "$0")/../lib/driver.sh"

cu --gpucc-explain=1 --cuda-feature=+ptx80 k.cu m.cc -o app >out 2>err
equal "$(cat out)" ""
for step in 'preprocess host' 'cicc compute_80' 'ptxas sm_80' 'host compile'; do
  has err "^gpucc: k.cu: ran $step"
done
has err '^gpucc: app: ran link'
has err 'without effect.*--cuda-feature=\+ptx80'

GPUCC_EXPLAIN=1 gpucc -c m.cc 2>err
has err '^gpucc: host compiler: .*gcc -c m.cc'
GPUCC_EXPLAIN=1 quietly gpucc --gpucc-explain=0 -c m.cc
