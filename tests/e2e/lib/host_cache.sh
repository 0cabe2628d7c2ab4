# shellcheck shell=bash
# For tests of cached host compiles. Source it after driver.sh.

# Files that were written within the clock's current tick count as changed during the compile.
settle() { sleep 0.03; }

# usage: launch COMPILER ARGUMENT...
# Runs the line by itself and through gpucc, and checks that both leave the same files in `out` and
# print the same. gpucc's explanation goes to `why`.
launch() {
  rm -rf out plain
  mkdir out
  "$@" 2>messages || fail "line ${BASH_LINENO[0]}: $(cat messages)"
  mv out plain
  mkdir out
  settle
  gpucc "$@" --gpucc-explain=1 2>why || fail "line ${BASH_LINENO[0]}: $(cat why)"
  if ! diff -r plain out >&2 || ! sed -E '/^(gpucc|note): /d' why | diff messages - >&2; then
    fail "line ${BASH_LINENO[0]}: gpucc differs from $*: $(cat why)"
  fi
}

was_hit() { has why ': full hit$'; }
# usage: was_miss REASON
was_miss() { has why "no full hit: .*$1"; }
# usage: was_uncached REASON
was_uncached() { has why "not cached: .*$1"; }

# usage: misses_then_hits COMPILER ARGUMENT...
misses_then_hits() {
  launch "$@"
  was_miss ''
  launch "$@"
  was_hit
}

# usage: statistic EXPRESSION    over the fields of `gpucc cache stats --json`
statistic() {
  gpucc cache stats --json |
    python3 -c 'import json, sys; print(eval(sys.argv[1], json.load(sys.stdin)))' "$1"
}
