#!/usr/bin/env bash
# A project on bazel-contrib's real rules_cuda moves to gpucc by a change of MODULE.bazel, and gets
# the same code and symbols. GPUCC_TEST_RULES_CUDA names a checkout of those rules.
# shellcheck source=tests/e2e/lib/bazel.sh
source "$(dirname "$0")/../lib/bazel.sh"
# shellcheck source=tests/e2e/lib/sass.sh
source "$repo_dir/tests/e2e/lib/sass.sh"

[[ -n ${GPUCC_TEST_RULES_CUDA:-} ]] || skip "set GPUCC_TEST_RULES_CUDA to a checkout of bazel-contrib's rules_cuda"
[[ $bazel_mode == bzlmod && $bazel_major != 6 ]] || skip "it needs Bzlmod, and Bazel 7 or later"

# Debian's rules_cc is older than the files that those rules load.
cc=$test_dir/bazel/modules/rules_cc/cc
if [[ ! -d $cc/common ]]; then
  mkdir "$cc/common"
  touch "$cc/common/BUILD"
  for file in common/cc_common.bzl=cc_common common/cc_info.bzl=CcInfo cc_library.bzl=cc_library; do
    printf 'load("//cc:defs.bzl", _it = "%s")\n%s = _it\n' "${file#*=}"{,} >"$cc/${file%=*}"
  done
  echo 'def cc_shared_library(**attrs): native.cc_shared_library(**attrs)' >"$cc/cc_shared_library.bzl"
  echo 'cc_helper = struct(get_local_defines_for_runfiles_lookup = lambda *_: [])' >"$cc/common/cc_helper.bzl"
fi

new_workspace project contrib
mv contrib/dependency ../dependency
cat >>MODULE.bazel <<END
bazel_dep(name = "rules_cuda")
local_path_override(module_name = "rules_cuda", path = "$GPUCC_TEST_RULES_CUDA")
bazel_dep(name = "dependency")
local_path_override(module_name = "dependency", path = "../dependency")
use_repo(use_extension("@rules_cuda//cuda:extensions.bzl", "toolchain"), "cuda")
END
flag=--@rules_cuda//cuda
echo "build --repo_env=CUDA_PATH=$(prefix_of nvcc) $flag:archs=sm_90 $flag:copts=-DFIRST=1 $flag:copts=-DSECOND=2" >>.bazelrc

out=bazel-bin/contrib
# usage: describe FILE    Builds everything, and writes its machine code and exported symbols.
describe() {
  bazel test //contrib:all @dependency//:kernel "${@:2}"
  for file in $out/{*.a,*.lo,*.so,initialiser_test,program} bazel-bin/external/dependency*/libkernel.a; do
    echo "${file##*/}"
    sass_by_kernel "$file" || true
    # The module id is in the names that a device link refers to.
    nm -gj --defined-only "$file" | sed -E 's/(__cudaRegisterLinkedBinary|__fatbinwrap).*/\1/' | sort
  done >"$1"
}
describe theirs

cat >>MODULE.bazel <<END
bazel_dep(name = "gpucc")
local_path_override(module_name = "gpucc", path = "$repo_dir")
gpu = use_extension("@gpucc//bazel:extensions.bzl", "gpu")
gpu.rules_cuda(toolchain_type = "@rules_cuda//cuda:toolchain_type")
use_repo(gpu, "gpucc_rules_cuda")
register_toolchains("@gpucc_rules_cuda//:all")
END
describe ours $flag:copts=--gpucc-{explain,strict}=1
has "$log" 'dependency.*kernel.cu: ran cicc compute_90'
diff theirs ours
lacks <(bazel aquery 'mnemonic(CppCompile, //contrib:initialiser_test)') 'bin/gpucc'

equal "$(sass_targets bazel-bin/external/dependency*/libkernel.a)" sm_90
cuobjdump -elf $out/libdebug.a >sections
has sections '\.debug_info'
equal "$($out/program)" 'a b/host/local'
# An archive holds its device link.
g++ -x c++ <(echo 'void Launch(); int main() { Launch(); }') -x none $out/librelocatable.a \
  -L"$(prefix_of nvcc)/lib64" -lcudart_static -lcudadevrt -o plain
has <(kernels plain) Calls
bazel build $flag:enable=false //contrib:all

# gpucc's own cache reuses the other target's steps.
mkdir "$test_dir/steps"
cached=("--@gpucc//bazel:cache_dir=$test_dir/steps" "$flag:copts=--gpucc-explain=1" //contrib:lambda
  "--sandbox_add_mount_pair=$test_dir/steps" "--sandbox_writable_path=$test_dir/steps")
bazel build "${cached[@]}"
bazel build "${cached[@]}" "$flag:archs=sm_80;sm_90"
has "$log" 'reused cicc compute_90'
