#!/usr/bin/env bash
# report adds up the traces of a build, host compiles and links included, and merges them.
# shellcheck source=tests/e2e/lib/builds.sh
source "$(dirname "$0")/../lib/builds.sh"

needs_program python3
refuses 'no traces are named' gpucc report
export GPUCC_TRACE=$PWD/traces/
mkdir sub
cu -c k.cu
cu -c k.cu
(cd sub && gpucc-nvcc -c ../m.cc)
gpucc k.o sub/m.o -o app
echo 'bad' >bad.c
exits 1 gpucc -c bad.c 2>err
gpucc -dumpversion >out

gpucc report -o traces/timeline.json >out
has out '^commands: 5$'
has out 'full hits: 1,'
has out "file in $PWD\$"
for row in cicc 'host compile' link sm_80 k.cu m.cc bad.c app; do has out "[0-9]  $row\$"; done
gpucc report traces | diff out -
gpucc report --top=1 >top
has top 'and 3 more$'

python3 - <<'END'
import glob, json, re
events = [e for p in glob.glob("traces/gpucc-*") for e in json.load(open(p))["traceEvents"]]
report = open("out").read()
cpu = sum(e["args"]["cpu_us"] for e in events) / 1e6
assert abs(float(re.search(r"CPU: +([\d.]+)", report)[1]) - cpu) < 0.06, report
first = sum(e["args"]["cpu_us"] for e in events if e["args"]["source"] == "k.cu") / 1e6
assert first > 0 and abs(float(re.search(r"saved ([\d.]+)", report)[1]) - first) < 0.06, report

merged = json.load(open("traces/timeline.json"))["traceEvents"]
assert sorted((e["ts"], e["dur"]) for e in merged) == sorted((e["ts"], e["dur"]) for e in events)
assert "k.cu: cicc compute_80" in [e["name"] for e in merged]
ends = {}
for e in merged:
    assert ends.get(e["tid"], 0) <= e["ts"], e
    ends[e["tid"]] = e["ts"] + e["dur"]
END

refuses 'no traces in' gpucc report sub
refuses 'not a trace' gpucc report k.cu
echo '{"traceEvents": [{"ph": "M"}]}' >other.json
refuses 'event 1 lacks' gpucc report other.json
refuses 'is one of the traces' gpucc report other.json -o other.json
refuses "'many' for --top" gpucc report --top=many

refuses 'names no file' gpucc report --html
refuses "the page 'other.json' is one of the traces" gpucc report other.json --html=other.json
refuses 'both called' gpucc report --html=same -o ./same
refuses "cannot write 'missing/page.html'" gpucc report --html=missing/page.html
gpucc report --html=- >out
equal "$(head -n 1 out) $(tail -n 1 out)" '<!doctype html> </html>'
gpucc report -o page.html >out 2>err
has err 'warning: .*--html=page.html'

# The trace says why a compile did not go through the cache.
# usage: traced_miss ARGUMENT...
traced_miss() {
  gpucc --gpucc-trace=one.json "$@" >/dev/null
  grep -oP '"miss":"\K[^"]*' one.json | sort -u
}
equal "$(traced_miss -c m.cc --gpucc-cache-host=0)" 'the cache is off for host compiles'
equal "$(traced_miss -c m.cc --gpucc-cache-dir=/dev/null/x)" "the cache's folder cannot be written"
equal "$(traced_miss -E m.cc)" 'it is a trial compile, or makes no object'
equal "$(traced_miss -E k.cu)" 'it only preprocesses or checks the source'
echo 'int other;' >other.c
equal "$(traced_miss -c m.cc other.c)" 'it has several inputs'
echo 'const char* now = __TIME__;' >now.cu
equal "$(traced_miss -c now.cu)" 'no full hit is possible'
