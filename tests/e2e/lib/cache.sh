# shellcheck shell=bash
# For tests of the cache and the scheduler. Source it after test.sh.

# usage: compile OPTION...
# Compiles a.cu to a.o, for sm_80 unless the options say otherwise. The explanation goes to `why`.
compile() {
  GPUCC_ARCHS=${GPUCC_ARCHS:-sm_80} gpucc --gpucc-explain=1 "$@" -c a.cu -o a.o 2>why ||
    fail "line ${BASH_LINENO[0]}: $(cat why)"
}

# The same, with a check that the object is the one that the cache's absence gives.
compile_right() {
  GPUCC_CACHE=0 compile "$@"
  mv a.o uncached.o
  compile "$@"
  cmp a.o uncached.o || fail "line ${BASH_LINENO[0]}: a stale result: $(cat why)"
}

was_hit() { has why ': full hit$'; }
# usage: was_miss REASON
was_miss() { has why "no full hit: .*$1"; }

# The costly steps that ran, as in "cicc compute_80, host compile".
steps_run() {
  sed -nE 's/.*: ran (cudafe\+\+|cicc [a-z_0-9]*|ptxas [a-z_0-9]*|host compile) .*/\1/p' why |
    paste -sd, | sed 's/,/, /g'
}

# usage: defines SYMBOL
defines() { nm a.o >symbols && has symbols " $1\$"; }

cache_entries() { find "$GPUCC_CACHE_DIR" -type f -path '*/v2/??/*' ! -name counters; }

# usage: most_at_once TRACE_FOLDER
# The greatest number of compilers that were alive together, over all the traces.
most_at_once() {
  python3 - "$1" <<'PYTHON'
import itertools, json, pathlib, sys
changes = []
for path in pathlib.Path(sys.argv[1]).glob("*.json"):
    for event in json.loads(path.read_text())["traceEvents"]:
        if event["cat"] in ("preprocess", "cudafe++", "cicc", "ptxas", "fatbinary", "host compile"):
            changes += [(event["ts"], 1), (event["ts"] + event["dur"], -1)]
print(max(itertools.accumulate(change for _, change in sorted(changes))))
PYTHON
}
