#!/usr/bin/env bash
# Each feature of rules_cc's toolchain has the same effect under gpucc's.
# shellcheck source=tests/e2e/lib/bazel.sh
source "$(dirname "$0")/../lib/bazel.sh"

needs_slow_or_matrix

new_workspace project features host plain
depend_on_gpucc unregistered
cp .bazelrc base.rc
out=bazel-bin/features
if ((bazel_major > 6)); then
  cat >>features/BUILD.bazel <<'END'
cc_static_library(name = "once", deps = [":answer"])
cc_static_library(name = "twice", deps = [":answer", ":second_answer"])
END
  echo 'build --experimental_cc_static_library' >>base.rc
  ((bazel_major < 9)) || sed -i '1a load("@rules_cc//cc:cc_static_library.bzl", "cc_static_library")' features/BUILD.bazel
fi

# usage: check_features TOOLCHAIN_FLAG...
check_features() {
  { cat base.rc && echo "build $*"; } >.bazelrc
  bazel build -c dbg --fission=yes --features=generate_linkmap //features:direct{,.dwp}
  has <(readelf -S $out/_objs/answer/answer.pic.dwo) debug_info.dwo
  has <(readelf -S $out/direct.dwp) debug_cu_index
  # Before Bazel 7, cc_binary declares no link map.
  if ((bazel_major > 6)); then has $out/direct.map Answer; fi

  local flags=('BAZEL_CONLYOPTS=-DLANGUAGE=\"c%:\"' 'BAZEL_CXXOPTS=-std=c++20:-DLANGUAGE=\"c++\"'
    'BAZEL_LINKOPTS=-Wl,--defsym=marker=7' 'BAZEL_LINKLIBS=-l%:libstdc++.a:-lm')
  flags=("${flags[@]/#/--repo_env=}")
  # The toolchain that comes with Bazel 6 does not read BAZEL_CONLYOPTS.
  if [[ -z $* ]] && ((bazel_major == 6)); then flags+=('--conlyopt=-DLANGUAGE="c:"'); fi
  bazel build "${flags[@]}" //features:options
  equal "$($out/options)" "c: c++ 202002"
  has <(nm $out/options) ' marker$'
  lacks <(needed_libraries $out/options) 'stdc\+\+'

  if ((bazel_major > 6)); then
    bazel build --features=symbol_check //features:once
    bazel_refuses 'Duplicate symbols found' build --features=symbol_check //features:twice
    bazel build --features=asan //host:overrun
    no bazel-bin/host/overrun past-the-end 2>err
    has err heap-buffer-overflow
  fi
  if [[ -n $* ]] || ((bazel_major > 6)); then
    bazel build --features=parse_headers --process_headers_in_dependencies //features:answer
    bazel_refuses 'incomplete.h.*std' build --features=parse_headers --process_headers_in_dependencies //features:incomplete
  fi
  # Before Bazel 9, the toolchain that comes with it has no lsan.
  if [[ -n $* ]] || ((bazel_major > 8)); then
    bazel build --features=lsan //features:direct
    has <(needed_libraries $out/direct) liblsan
  fi

  echo 'build --repo_env=CC=clang' >>.bazelrc
  bazel run --features=layering_check //features:direct
  bazel_refuses 'does not depend on a module exporting .features/answer.h' build --features=layering_check //features:indirect
  bazel run -c opt --features=thin_lto //features:direct
  lacks <(nm $out/direct) Answer
  bazel run -c opt //features:direct
  has <(nm $out/direct) Answer
}
check_features
check_features --extra_toolchains=@gpucc_toolchain//:toolchain

# CUDA sources build with them all on, and the rules name those that cannot apply.
cp "$repo_dir"/examples/bazel/{BUILD.bazel,*.c*,*.h} .
bazel build -c opt --fission=yes --features={layering_check,parse_headers,thin_lto} \
  --@rules_cuda//cuda:cuda_targets=sm_80 //:saxpy //plain:program
has "$log" ':kernel: layering_check cannot apply to CUDA sources'
has "$log" ':kernel: parse_headers cannot apply to CUDA sources'
has "$log" ':kernel: thin_lto cannot apply to relocatable CUDA sources'
equal "$(sass_targets bazel-bin/saxpy)" sm_80
equal "$(sass_targets bazel-bin/plain/program)" sm_80
runs_saxpy bazel-bin/saxpy
