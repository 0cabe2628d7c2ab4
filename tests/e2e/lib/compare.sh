# shellcheck shell=bash
# driver.sh, and helpers for the tests of `gpucc compare`.
# shellcheck source=tests/e2e/lib/driver.sh
source "$(dirname "${BASH_SOURCE[0]}")/driver.sh"

nvcc=$(toolkit_bin)/nvcc
mkdir build

# usage: entry FILE COMMAND...
# Adds a compile that runs in build/ to build/compile_commands.json.
entry() {
  python3 - "$@" <<'PYTHON'
import json, pathlib, sys
path = pathlib.Path("build/compile_commands.json")
entries = json.loads(path.read_text()) if path.exists() else []
entries.append({"directory": str(path.parent.resolve()), "file": sys.argv[1], "arguments": sys.argv[2:]})
path.write_text(json.dumps(entries))
PYTHON
}

# usage: compare STATUS OPTION...
# Leaves the report in "$report", which is outside the sources.
report=$test_dir/report
compare() {
  local status=0
  gpucc compare build "${@:2}" >"$report" 2>&1 || status=$?
  [[ $status == "$1" ]] || fail "line ${BASH_LINENO[0]}: exit $status: $(cat "$report")"
}

# usage: reported PYTHON_EXPRESSION    in which r is the JSON report
reported() { python3 -c "import json, sys; r = json.load(open(sys.argv[1])); print($1)" "$report"; }

# usage: nvcc_with BASH_CODE
# Writes a compiler, $odd_nvcc, which runs that code first unless gpucc is the caller.
odd_nvcc=$test_dir/odd/nvcc
nvcc_with() {
  write_script "$odd_nvcc" <<END
if [[ " \$* " == *reference-output* ]]; then $1; fi
exec '$nvcc' "\$@"
END
}
