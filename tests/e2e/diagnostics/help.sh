#!/usr/bin/env bash
# --help needs no compiler and fits a screen. Every setting that it leads to is one that gpucc takes.
# shellcheck source=tests/e2e/lib/driver.sh
source "$(dirname "$0")/../lib/driver.sh"

gpucc --gpucc-host-compiler=missing --cuda-path=missing --help >out 2>err
equal "$(cat err)" ""
has out '^Usage: gpucc'
(($(wc -l <out) < 24 && $(wc -L <out) <= 80))
grep -oE '^  [a-z][a-z-]+  ' out >subcommands
has subcommands inspect
{ gpucc --help=options && gpucc --help=settings; } >out
for option in --cuda-gpu-arch -fgpu-rdc --cudart -### --gpucc-archs --gpucc-trace; do
  has out "^  $option"
done

grep -oE -- '^  --gpucc-[a-z-]+=' out >settings
while read -r setting; do
  gpucc "${setting}1" -dumpversion >/dev/null 2>err || true
  lacks err 'unknown setting'
done <settings

while read -r subcommand; do
  gpucc "$subcommand" --help >usage
  has usage "^Usage: gpucc $subcommand "
done <subcommands

refuses "did you mean 'gpucc doctor'" gpucc docter
refuses "did you mean 'gpucc cache'" gpucc cahce stats
refuses "did you mean 'cache-size'" gpucc --gpucc-cachesize=1G -c m.cc
# A file of such a name is still an input.
gpucc -c m.cc -o docter
gpucc docter -o app
