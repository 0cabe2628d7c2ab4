#!/usr/bin/env bash
# From a registry, a bazel_dep alone gives the toolchain, the rules, their flags and the libraries.
# gpucc itself may be downloaded.
# shellcheck source=tests/e2e/lib/bazel.sh
source "$(dirname "$0")/../lib/bazel.sh"

needs_slow_or_matrix
[[ $bazel_mode == bzlmod ]] || skip "registries are for Bzlmod"

version=$(sed -n 's/^project(gpucc VERSION \([0-9.]*\).*/\1/p' "$repo_dir/CMakeLists.txt")
"$repo_dir/tools/bazel-registry" "$test_dir/bazel/registry" "file://$test_dir/bazel/registry"
has "$test_dir/bazel/registry/modules/gpucc/metadata.json" "\"$version\""

new_workspace project host libraries
cp "$repo_dir"/examples/bazel/{BUILD.bazel,*.c*,*.h} .
sed -i "1i bazel_dep(name = \"gpucc\", version = \"$version\")" MODULE.bazel
echo 'build --noexperimental_repository_disable_download --repository_cache=' >>.bazelrc
bazel test //:saxpy //libraries:random
runs_saxpy bazel-bin/saxpy
if ((bazel_major > 6)); then
  bazel build --@gpucc//bazel:cuda_targets=sm_86 //:kernel
  equal "$(sass_targets bazel-bin/libkernel.a)" sm_86
fi

# With no gpucc on the machine, host code still builds.
mkdir -p "$test_dir/package/gpucc-$version/bin"
mv "$bin_dir/gpucc" "$test_dir/package/gpucc-$version/bin"
bazel shutdown
if ! command -v gpucc; then
  bazel run //host:sine
  bazel_refuses 'put gpucc on PATH' build //:kernel
fi

tar -C "$test_dir/package" -cf "$test_dir/gpucc.tar" "gpucc-$version"
sum=$(sha256sum <"$test_dir/gpucc.tar" | cut -c-64)
echo 'gpu = use_extension("@gpucc//bazel:extensions.bzl", "gpu")' >>MODULE.bazel
set_tags "prebuilt(urls = ['file://$test_dir/gpucc.tar'], sha256 = '${sum//?/0}')"
bazel_refuses "has the SHA-256 $sum, not 0+. Correct gpu.prebuilt" build //:kernel
set_tags "prebuilt(urls = ['file://$test_dir/gpucc.tar'], sha256 = '$sum')"
bazel build //:kernel
has <(kernels bazel-bin/libkernel.a) Saxpy
