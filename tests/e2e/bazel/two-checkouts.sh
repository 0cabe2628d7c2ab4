#!/usr/bin/env bash
# The example project gives the same objects in any folder, so a disk cache serves a second checkout.
# shellcheck source=tests/e2e/lib/bazel.sh
source "$(dirname "$0")/../lib/bazel.sh"

needs_slow_or_matrix

digests() { (cd bazel-bin && find . -type f \( -name '*.o' -o -name '*.ptx' -o -name saxpy \) | sort | xargs sha256sum); }

check_out_example one
bazel build --disk_cache="$test_dir/disk" //...
commands=$(commands_run)
equal "$(sass_targets bazel-bin/saxpy)" sm_80
digests >"$test_dir/first"
has "$test_dir/first" 'kernel\.pic\.o$'

check_out_example somewhere/else
bazel build --disk_cache="$test_dir/disk" //...
equal "$(commands_run)" 0
equal "$(processes '(disk|remote) cache hit')" "$commands"

bazel clean
bazel build //...
equal "$(commands_run)" "$commands"
diff "$test_dir/first" <(digests)
