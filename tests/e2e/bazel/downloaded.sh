#!/usr/bin/env bash
# A toolkit from a mirror builds the example with the machine's own hidden. Only what a build uses is
# fetched, only CUDA actions get it, and no absolute path of it is in a command or an output.
# shellcheck source=tests/e2e/lib/bazel.sh
source "$(dirname "$0")/../lib/bazel.sh"

make_mirror "$(prefix_of nvcc)"
check_out_example project
cp -r "$repo_dir"/tests/e2e/bazel/{host,libraries,plain} .
hide_toolkit
set_tags "cuda(version = '$release', mirrors = ['file:///no/mirror', 'file://$mirror'])"

bazel run //host:sine
equal "$(fetched_components)" ""

bazel build //:all
equal "$(fetched_components)" core_x86_64
equal "$(sass_targets bazel-bin/saxpy)" sm_80
runs_saxpy try_bazel run //:saxpy
has bazel-bin/_objs/kernel/kernel.pic.o 'external/[^/]*gpucc_cuda_core'
for output in bazel-bin/{saxpy,ptx/kernel.ptx,_objs/*/*.o}; do lacks "$output" "$test_dir"; done

bazel aquery 'mnemonic(CppCompile, //:kernel)' >actions
has actions 'Inputs: .*core_x86_64/nvvm/bin/cicc'
lacks <(grep -v ' PATH=' actions) "$test_dir|bin/nvlink"
bazel aquery 'mnemonic(CppLink, //:saxpy)' >actions
has actions 'Inputs: .*bin/nvlink'
lacks actions 'bin/cicc'
bazel aquery 'mnemonic("CppCompile|CppLink", //host:sine)' >actions
lacks actions 'Inputs: .*gpucc_cuda_'

# Tests find the shared libraries in their runfiles.
bazel test //libraries:all
equal "$(fetched_components)" "core_x86_64 curand_x86_64"
has <(ldd bazel-bin/libraries/random) 'libcurand.*_solib'

bazel_refuses 'pass --@gpucc//bazel:cuda_in_cc_rules' build //plain:program
bazel run --@gpucc//bazel:cuda_in_cc_rules //plain:program
bazel_refuses "CUDA $release has no libcublas for linux-x86_64. Choose" build @local_cuda//:cublas
bazel_refuses 'No version of cuDNN is chosen. Add gpu.cudnn' build @local_cuda//:cudnn
bazel_refuses 'manifest of CUDA 99.9.9 from .*Choose a version' build --repo_env=HERMETIC_CUDA_VERSION=99.9.9 //:kernel
