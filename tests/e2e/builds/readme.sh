#!/usr/bin/env bash
# The README's commands work as written, and each of them is run here, by another test, or by CI.
# shellcheck source=tests/e2e/lib/builds.sh
source "$(dirname "$0")/../lib/builds.sh"
# shellcheck source=tests/e2e/lib/readme.sh
source "$repo_dir/tests/e2e/lib/readme.sh"

grep -rhoP "from_readme '\K[^']+" "$repo_dir/tests/e2e" --include='*.sh' >starts
grep '^tools/' "$repo_dir/.ci/run" >>starts
readme_commands >commands
(($(wc -l <commands) > 10))
equal "$(awk 'NR == FNR { starts[$0]; next } { for (s in starts) if (index($0, s) == 1) next } 1' \
  starts commands)" ""

cp -r "$repo_dir/examples" .
from_readme 'gpucc doctor'
"${words[@]}" >out
from_readme 'gpucc --cuda-gpu-arch'
"${words[@]}"
./hello >out || [[ $? == 77 ]]
has out '^Hello from'
from_readme 'gpucc inspect'
"${words[@]}" >out
has out 'sm_80 .*Square'
has out 'sm_90 .*Square'

# usage: builds PROGRAM COMMAND...
builds() {
  logged "${@:2}"
  has log '^gpucc: .*kernel.cu: '
  equal "$("$1")" 42
  has_kernel "$1" apply
  rm -rf build
}

cd project
from_readme 'cmake -B build -DCMAKE_CXX_COMPILER_LAUNCHER'
CUDACXX=$(toolkit_bin)/nvcc configure "${words[@]}" -DCUDA_AS=language
builds build/app cmake --build build
from_readme 'cmake -B build -DCMAKE_CXX_COMPILER='
configure "${words[@]}"
builds build/app cmake --build build

mkdir -p PREFIX/share/meson
ln -s "$repo_dir/toolchain_configs/meson" PREFIX/share/meson/native
from_readme 'meson '
configure "${words[@]}"
builds build/app ninja -C build

from_readme 'make '
builds ./app "${words[@]}"
