# shellcheck shell=bash
# Sourced by the Bazel tests in place of test.sh. GPUCC_TEST_BAZEL is 6, 7 or 8, and
# GPUCC_TEST_BAZEL_MODE is bzlmod or workspace. Every action runs in a sandbox.

# shellcheck source=tests/e2e/lib/test.sh
source "$(dirname "${BASH_SOURCE[0]}")/test.sh"

bazel_major=${GPUCC_TEST_BAZEL:-7}
bazel_mode=${GPUCC_TEST_BAZEL_MODE:-bzlmod}

# For a test that is too long for the default suite, but that tools/test-bazel runs too.
needs_slow_or_matrix() { [[ -n ${GPUCC_TEST_BAZEL:-} ]] || needs_slow; }
needs_installed "bazel-$bazel_major"
"$repo_dir/tools/offline-bazel" "$bazel_major" "$bazel_mode" "$test_dir/bazel"

# Bazel finds this copy on PATH, and a test may change it.
bin_dir=$test_dir/bin
mkdir "$bin_dir"
cp "$GPUCC" "$bin_dir/gpucc"
PATH=$bin_dir:$PATH
unset GPUCC CC CXX "${!TF_@}" "${!HERMETIC_@}" "${!HOST_C@}" GCC_HOST_COMPILER_PATH CLANG_CUDA_COMPILER_PATH
unset CUDNN_INSTALL_PATH ROCM_PATH SYCL_TOOLKIT_PATH TRISYCL_INCLUDE_DIR COMPUTECPP_TOOLKIT_PATH
log=$test_dir/log

workspaces=()
stop_servers() {
  local workspace
  for workspace in "${workspaces[@]}"; do (cd "$workspace" && bazel shutdown); done
}
on_exit stop_servers

# Bazel's messages go to $log, and are shown if it fails.
bazel() { try_bazel "$@" || fail "bazel $*: $(tail -n 40 "$log")"; }
try_bazel() { "$test_dir/bazel/bazel" "$@" 2>"$log"; }

# usage: bazel_refuses REGEX ARG...
bazel_refuses() {
  if try_bazel "${@:2}"; then fail "should have failed: bazel ${*:2}"; fi
  grep -qE -- "$1" "$log" || fail "bazel ${*:2}: expected '$1', got: $(tail -n 20 "$log")"
}

# usage: new_workspace FOLDER [PACKAGE...]
# Enters a new project that does not know of gpucc, with copies of these fixtures.
new_workspace() {
  local package
  mkdir -p "$test_dir/$1"
  cd "$test_dir/$1" || return
  workspaces+=("$PWD")
  for package in "${@:2}"; do cp -r "$repo_dir/tests/e2e/bazel/$package" .; done
  touch WORKSPACE WORKSPACE.bzlmod
  printf 'bazel_dep(name = "%s", version = "%s")\n' rules_cc 0.0.9 platforms 0.0.10 >MODULE.bazel
  # The sandbox hides /tmp, where the test's own programs may be.
  cat >.bazelrc <<END
startup --host_jvm_args=-XX:TieredStopAtLevel=1
build --spawn_strategy=sandboxed --sandbox_add_mount_pair=$bin_dir --jobs=4
build --incompatible_enable_cc_toolchain_resolution --noshow_progress
test --test_output=errors --test_summary=terse --test_timeout=60
END
}

# usage: depend_on_gpucc registered|unregistered
depend_on_gpucc() {
  cat >>MODULE.bazel <<END
bazel_dep(name = "gpucc")
local_path_override(module_name = "gpucc", path = "$repo_dir")
gpu = use_extension("@gpucc//bazel:extensions.bzl", "gpu")
use_repo(gpu, "gpucc_toolchain", "rules_cuda", "local_cuda")
END
  cat >>WORKSPACE <<END
local_repository(name = "gpucc", path = "$repo_dir")
load("@gpucc//bazel:repositories.bzl", "gpucc_dependencies", "rules_cuda_dependencies")
END
  if [[ $1 == registered ]]; then
    echo 'register_toolchains("@gpucc_toolchain//:all")' >>MODULE.bazel
    echo 'rules_cuda_dependencies()' >>WORKSPACE
  else
    echo 'gpucc_dependencies(register_toolchains = False)' >>WORKSPACE
  fi
}

# Adds TensorFlow's repositories, and with WORKSPACE leaves it to them to set gpucc up.
configure_like_tensorflow() {
  depend_on_gpucc registered
  echo 'use_repo(gpu, "local_config_cuda", "local_config_rocm", "local_config_sycl")' >>MODULE.bazel
  sed -i '$d' WORKSPACE
  cat >>WORKSPACE <<END
load("@gpucc//bazel:repositories.bzl", "cuda_configure", "rocm_configure", "sycl_configure")
cuda_configure(name = "local_config_cuda")
rocm_configure(name = "local_config_rocm")
sycl_configure()
END
}

# usage: repo_env NAME=VALUE...    Replaces the variables of the last call.
repo_env() {
  sed -i '/^build --repo_env=/d' .bazelrc
  printf 'build --repo_env=%q\n' "$@" >>.bazelrc
}

# usage: prefix_of PROGRAM    The folder that holds its bin.
prefix_of() { dirname "$(dirname "$(realpath "$(command -v "$1")")")"; }

# usage: check_out_example FOLDER
check_out_example() {
  new_workspace "$1"
  depend_on_gpucc registered
  cp "$repo_dir"/examples/bazel/{BUILD.bazel,*.c*,*.h} .
  sed "s,\"../..\",\"$repo_dir\"," "$repo_dir/examples/bazel/MODULE.bazel" >MODULE.bazel
  cat "$repo_dir/examples/bazel/.bazelrc" >>.bazelrc
  echo 'build -c dbg --@rules_cuda//cuda:cuda_targets=sm_80 --@rules_cuda//cuda:copts=-lineinfo' >>.bazelrc
}

# usage: make_mirror TOOLKIT [AARCH64_LIBRARIES]
# Adds the toolkit's archives to the folder $mirror, and sets $release to its version.
mirror=$test_dir/mirror
make_mirror() {
  [[ $(uname -m) == x86_64 ]] || skip "the mirror is made for x86-64"
  # shellcheck disable=SC2034
  release=$(python3 "$repo_dir/tests/e2e/bazel/make_mirror.py" "$1" "$mirror" "${@:2}")
}

# usage: set_tags 'KIND(ATTRIBUTES)'...
# Replaces the project's tags of the extension, and their equivalents in WORKSPACE.
set_tags() {
  local tag arguments='' hosts=''
  sed -i '/^gpu\./d' MODULE.bazel
  for tag in "$@"; do
    echo "gpu.$tag" >>MODULE.bazel
    if [[ $tag == host_toolchain* ]]; then hosts+="dict(${tag#*(},"; else arguments+="${tag%%(*} = dict(${tag#*(},"; fi
  done
  sed -i '/^\(rules_cuda\|gpucc\)_dependencies(/d' WORKSPACE
  echo "gpucc_dependencies($arguments host_toolchains = [$hosts])" >>WORKSPACE
  # Every URL here is a file's.
  grep -q disable_download .bazelrc ||
    echo 'build --noexperimental_repository_disable_download --repository_cache=' >>.bazelrc
}

# Neither repository rules nor actions can reach the machine's toolkit from here on.
hide_toolkit() {
  echo "build --repo_env=CUDA_PATH=/no/toolkit --sandbox_block_path=$(prefix_of nvcc)" >>.bazelrc
}

# The components that Bazel has unpacked, as in "core_x86_64 curand_x86_64".
fetched_components() {
  find "$(try_bazel info output_base)/external" -maxdepth 2 -path '*gpucc_cuda_*' -name include |
    sed -E 's,.*gpucc_cuda_(.*)/include,\1,' | sort | xargs
}

# usage: runs_saxpy COMMAND...    With no GPU the example still starts, and gets the runtime's answer.
runs_saxpy() {
  "$@" >out 2>&1 || true
  has <(cat out "$log") '^1000 of 1000 results are right|^saxpy: .*(driver|device)'
  if has_gpu; then has out '^1000 of 1000'; fi
}

include_dirs() {
  "$1" -E -xc++ -v /dev/null 2>&1 | sed -n '/<\.\.\.> search/,/^End of/s/^ \(.*\)/"\1",/p' | tr -d '\n'
}

# Writes the BUILD file of the fixture `own`.
declare_own_toolchains() {
  local gcc
  gcc=$(command -v gcc)
  cat >own/BUILD.bazel <<END
load("@rules_cc//cc:defs.bzl", "cc_library")
load(":config.bzl", "own_toolchain")
own_toolchain(name = "gpucc", compiler = "$bin_dir/gpucc", include_dirs = [$(include_dirs "$bin_dir/gpucc")])
own_toolchain(name = "adopter", compiler = "$gcc", include_dirs = [$(include_dirs gcc)], adopt = True)
own_toolchain(name = "linker", compiler = "$gcc", include_dirs = [$(include_dirs gcc)], adopt = True, link = True)
cc_library(name = "featured", srcs = ["//plain:second.cc", "//plain:libraries.h"], features = ["cuda"])
END
}

# usage: processes KIND_REGEX    How many of the last build's actions were of that kind.
processes() {
  sed -nE 's/^INFO: [0-9]+ process(es)?: (.*)\.$/\2/p' "$log" | tr , '\n' |
    awk -v kind="$1" '$0 ~ kind { count += $1 } END { print count + 0 }'
}

# How many commands the last build ran. Bazel prefers linux-sandbox, and falls back on
# processwrapper-sandbox where the kernel allows no namespaces.
commands_run() {
  has "$log" '^INFO: [0-9]+ process'
  equal "$(processes ' local$')" 0
  processes ' (linux|processwrapper)-sandbox$'
}

rebuilt() { (($(commands_run) > 0)) || fail "line ${BASH_LINENO[0]}: nothing was rebuilt"; }

needed_libraries() { readelf -d "$1" | sed -n 's/.*(NEEDED).*\[\(.*\)\]/\1/p'; }

# usage: check_header_edit HEADER FILE BUILD_ARG...
# Another build does nothing. After the header renames a kernel, FILE has the new name.
check_header_edit() {
  bazel build "${@:3}"
  equal "$(commands_run)" 0
  sed -i 's/OldName/NewName/' "$1"
  bazel build "${@:3}"
  rebuilt
  has <(kernels "$2") NewName
}
