#!/usr/bin/env bash
# --help needs no compiler, and every setting it lists is one that gpucc takes.
# shellcheck source=tests/e2e/lib/driver.sh
source "$(dirname "$0")/../lib/driver.sh"

gpucc --gpucc-host-compiler=missing --cuda-path=missing --help >out 2>err
equal "$(cat err)" ""
has out '^Usage: gpucc'
for option in --cuda-gpu-arch -fgpu-rdc --cudart -### --gpucc-archs --gpucc-trace; do
  has out "^  $option"
done

grep -oE -- '^  --gpucc-[a-z-]+=' out >settings
while read -r setting; do
  gpucc "${setting}1" -dumpversion >/dev/null 2>err || true
  lacks err 'unknown setting'
done <settings

for subcommand in cache compdb configure doctor report; do
  gpucc $subcommand --help >usage
  has usage "^Usage: gpucc $subcommand "
done
