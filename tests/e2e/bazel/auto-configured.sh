#!/usr/bin/env bash
# With --repo_env=CC=gpucc and nothing else, plain cc_* rules build CUDA.
# shellcheck source=tests/e2e/lib/bazel.sh
source "$(dirname "$0")/../lib/bazel.sh"
# shellcheck source=tests/e2e/lib/readme.sh
source "$repo_dir/tests/e2e/lib/readme.sh"

new_workspace project plain
mkdir "$test_dir/traces"
cat >>.bazelrc <<END
build --per_file_copt=first.cu@--cuda-gpu-arch=sm_80,--cuda-gpu-arch=sm_90
build --per_file_copt=first.cu@--gpucc-trace=$test_dir/traces/first.json,--gpucc-cache=0
build --sandbox_add_mount_pair=$test_dir/traces --sandbox_writable_path=$test_dir/traces
END

from_readme 'bazel '
"${words[@]}"
rebuilt
grep -o '[a-z]*-sandbox' "$log"
echo 'build --repo_env=CC=gpucc' >>.bazelrc
bazel test //...
equal "$(sass_targets bazel-bin/plain/static_test)" "sm_80 sm_86 sm_90"
equal "$(sass_targets bazel-bin/plain/libfirst.so)" "sm_80 sm_90"
equal "$(sass_targets bazel-bin/plain/libsecond.so)" sm_86
equal "$(ptx_targets bazel-bin/plain/program)" sm_80
has <(needed_libraries bazel-bin/plain/dynamic_test) libfirst
lacks <(needed_libraries bazel-bin/plain/static_test) 'libfirst|cudart'

# Bazel counts a compile as one core, so its two targets must take turns.
python3 - "$test_dir/traces/first.json" <<'END'
import json, sys
trace = json.load(open(sys.argv[1]))
events = trace["traceEvents"] if isinstance(trace, dict) else trace
spans = sorted((e["ts"], e["ts"] + e["dur"]) for e in events if "cicc" in e["name"] and "dur" in e)
assert len(spans) == 2 and spans[0][1] <= spans[1][0], spans
END

check_header_edit plain/name.h bazel-bin/plain/static_test //plain:static_test
