#!/usr/bin/env bash
# The host compiler and its sysroot may be labels, and a cross compiler is chosen by the platform.
# shellcheck source=tests/e2e/lib/bazel.sh
source "$(dirname "$0")/../lib/bazel.sh"

needs_slow_or_matrix
needs_installed conda-gcc
needs_installed aarch64
make_mirror "$(prefix_of nvcc)" "$dev_dir/aarch64/nvidia/cu13/lib"

# The project holds a gcc, with its sysroot as a package of its own.
triple=x86_64-conda-linux-gnu
check_out() {
  check_out_example "$1"
  cp -r "$repo_dir/tests/e2e/bazel/host" .
  mkdir gcc sysroot
  ln -s "$dev_dir"/conda-gcc/{bin,lib,libexec,$triple} gcc
  ln -s "$dev_dir/conda-gcc/$triple"/sysroot/{lib,lib64,usr} sysroot
  touch {gcc,sysroot}/BUILD.bazel
  hide_toolkit
  cat >>BUILD.bazel <<'END'
platform(name = "arm", constraint_values = ["@platforms//os:linux", "@platforms//cpu:aarch64"])
END
  echo 'bazel_dep(name = "platforms", version = "0.0.10")' >>MODULE.bazel
  set_tags "$cuda" "$gcc" "host_toolchain(cpu = 'aarch64', compiler_path = 'aarch64-linux-gnu-gcc')"
  bazel build --disk_cache="$test_dir/disk" --sandbox_block_path=/usr/{include,lib/gcc} //:saxpy //host:sine
}
cuda="cuda(version = '$release', mirrors = ['file://$mirror'])"
gcc="host_toolchain(compiler = '//gcc:bin/$triple-gcc', sysroot = '//sysroot:BUILD.bazel', exclude = ['$triple/sysroot/**', 'usr/share/**', 'usr/lib*/locale/**'])"
check_out one
commands=$(commands_run)
has <(readelf -p .comment bazel-bin/_objs/kernel/kernel.pic.o) conda
bazel-bin/host/sine
runs_saxpy bazel-bin/saxpy
bazel aquery 'mnemonic(CppCompile, //:kernel)' >actions
has actions 'sysroot=external/[^/]*/sysroot'
lacks <(sed -n '/Command Line/,$p' actions) "[ =']/(usr|tmp|opt|home|root)"
lacks bazel-bin/_objs/kernel/kernel.pic.o "$test_dir|$dev_dir"
bazel shutdown

check_out somewhere/else
equal "$(commands_run)" 0
equal "$(processes '(disk|remote) cache hit')" "$commands"

builds_for_arm() {
  bazel build --platforms=//:arm //:saxpy //host:sine
  has <(readelf -h bazel-bin/saxpy) AArch64
  equal "$(sass_targets bazel-bin/saxpy)" sm_80
  qemu-aarch64 -L /usr/aarch64-linux-gnu bazel-bin/host/sine
  no qemu-aarch64 -L /usr/aarch64-linux-gnu bazel-bin/saxpy 2>err
  has err '^saxpy: .*(driver|device)'
}
builds_for_arm
set_tags "$cuda" "host_toolchain(cpu = 'aarch64', compiler_path = 'clang')"
builds_for_arm
has <(readelf -p .comment bazel-bin/host/sine) clang

set_tags "host_toolchain(cpu = 'aarch64', compiler_path = 'gcc')"
bazel_refuses 'builds for x86_64-linux-gnu, not for aarch64' build --platforms=//:arm //host:sine
