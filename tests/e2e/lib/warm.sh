# shellcheck shell=bash
# driver.sh and cache.sh, and helpers for the tests of warm starts.
# shellcheck source=tests/e2e/lib/driver.sh
source "$(dirname "${BASH_SOURCE[0]}")/driver.sh"
# shellcheck source=tests/e2e/lib/cache.sh
source "$repo_dir/tests/e2e/lib/cache.sh"

cat >common.h <<'END'
#include <vector>
namespace { struct Tally { int n = 0; }; inline int* tally() { static Tally t; return &t.n; } }
template <class T> __global__ void fill(T* p, T value) { T copy = value; p[threadIdx.x] = copy; }
END

# usage: write_source NUMBER [FILE]
# All these sources start with the same headers, and each has device and host code of its own.
write_source() {
  cat >"${2:-a.cu}" <<END
#include "common.h"
__global__ void own$1(int* p) { *p = $1; }
int launch$1(int* p) {
  std::vector<int> values($1);
  fill<<<1, 1>>>(p, *tally());
  return values.size();
}
END
}

# usage: edit_right OPTION...
# Compiles a source that is new to the cache, and checks the object against an uncached one.
edits=0
# shellcheck disable=SC2120
edit_right() {
  write_source $((++edits))
  compile_right "$@"
}

# usage: was_warm STEP...
was_warm() {
  local step
  for step in "$@"; do has why ": ${step//+/\\+}[a-z_0-9 ]* started warm"; done
}
# usage: was_cold STEP REASON
was_cold() { has why ": ${1//+/\\+}[a-z_0-9 ]* started cold, as .*$2"; }

is_alive() { [[ $(ps -o stat= -p "$1") == [^Z]* ]]; }

# The ids of the cache's paused processes, one on each line.
paused() {
  local pid
  while read -r pid; do
    if [[ -n $pid ]] && is_alive "$pid"; then echo "$pid"; fi
  done < <(cat "$GPUCC_CACHE_DIR"/warm/paused-*/* 2>/dev/null || true)
}

# The ids of the live cicc and cudafe++ processes that this test's compiles started.
front_ends() { own_processes 'cicc|cudafe\+\+'; }
no_front_ends() { [[ -z $(front_ends) ]]; }
only_paused_ones() { [[ $(front_ends | sort) == "$(paused | sort)" ]]; }
