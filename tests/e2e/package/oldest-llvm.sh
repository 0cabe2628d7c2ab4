#!/usr/bin/env bash
# gpucc's sources compile with the headers of the oldest LLVM that its build accepts.
# shellcheck source=tests/e2e/lib/test.sh
source "$(dirname "$0")/../lib/test.sh"

needs_slow
needs_installed llvm-18
flags=(-std=c++20 -isystem "$dev_dir/llvm-18/include" -I "$repo_dir"
  -DGPUCC_{VERSION,PAGE_FOLDER,PRELOAD_LIBRARY}'=""')

# Most of the time would go into these headers, so they are precompiled.
printf '#include <%s>\n' bits/stdc++.h absl/status/statusor.h \
  llvm/ADT/{STLExtras,StringExtras}.h llvm/Support/{JSON,MemoryBuffer}.h >common.h
g++ "${flags[@]}" -x c++-header common.h
find "$repo_dir"/{lib,driver} -name '*.cc' -print0 |
  xargs -0 -n 16 -P "$(nproc)" g++ "${flags[@]}" -include common.h -fsyntax-only
