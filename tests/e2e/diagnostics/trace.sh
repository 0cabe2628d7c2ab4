#!/usr/bin/env bash
# trace writes a Chrome trace with an event for each step, also for a compile that fails.
# shellcheck source=tests/e2e/lib/driver.sh
source "$(dirname "$0")/../lib/driver.sh"

needs_program python3
steps() {
  python3 - "$1" <<'END'
import json, sys
for event in json.load(open(sys.argv[1]))["traceEvents"]:
    assert event["ph"] == "X" and event["ts"] > 0 and event["dur"] >= 0, event
    print(event["args"]["source"], event["name"])
END
}
cp k.cu 'a "b".cu'
quietly cu --gpucc-trace=trace.json --cubin 'a "b".cu'
steps trace.json >names
has names '^a "b".cu cicc compute_80$'
has names '^a "b".cu ptxas sm_80$'

echo '#error stop' >bad.cu
export GPUCC_TRACE=traces/
cu -M k.cu >/dev/null
exits 1 cu -M bad.cu 2>err
for trace in traces/*.json; do steps "$trace"; done >names
has names '^k.cu preprocess'
has names '^bad.cu preprocess'

cu --gpucc-trace=missing/trace.json -M k.cu >/dev/null 2>err
has err '^gpucc: warning: .*missing/trace.json'
