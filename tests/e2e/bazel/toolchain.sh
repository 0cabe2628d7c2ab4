#!/usr/bin/env bash
# gpucc's own toolchain builds plain cc_* rules in every mode, and notices changed tools.
# shellcheck source=tests/e2e/lib/bazel.sh
source "$(dirname "$0")/../lib/bazel.sh"

new_workspace project plain host
depend_on_gpucc registered
echo 'build --@rules_cuda//cuda:cuda_targets=sm_90' >>.bazelrc

# A folder on PATH is no program, whatever its name.
mkdir -p "$test_dir/checkouts/gpucc"
PATH=$test_dir/checkouts:$PATH

# Neither a settings file nor a variable that Bazel was not told of reaches an action.
echo 'host-compiler = /no/such/compiler' | tee .gpucc.conf >"$test_dir/.gpucc.conf"
GPUCC_HOST_COMPILER=/no/such/compiler GPUCC_CONFIG=$PWD/.gpucc.conf bazel test //plain:all
rebuilt
equal "$(sass_targets bazel-bin/plain/static_test)" "sm_86 sm_90"
equal "$(ptx_targets bazel-bin/plain/static_test)" "sm_86 sm_90"
has <(needed_libraries bazel-bin/plain/dynamic_test) libfirst
check_header_edit plain/name.h bazel-bin/plain/libfirst.so //plain:first

bazel aquery 'mnemonic(CppCompile, //plain:first)' >actions
for input in bin/gpucc /cc1plus bin/ptxas bin/cicc; do has actions "Inputs: .*$input"; done

bazel build -c dbg //host:all
bazel-bin/host/sine
has <(readelf -S bazel-bin/host/overrun) debug_info
bazel-bin/host/overrun
lacks <(needed_libraries bazel-bin/host/libelement_all.so) 'cuda'
bazel build -c opt --force_pic --features=compiler_param_file -s //host:all //plain:program
has "$log" GPUCC_JOBS=1
has "$log" 'gpucc @.*program.*params'
has bazel-bin/plain/_objs/program/program.pic.o.params '^-O2'
equal "$(sass_targets bazel-bin/plain/program)" sm_80

bazel build --features=asan //host:overrun //plain:program
no bazel-bin/host/overrun past-the-end 2>err
has err heap-buffer-overflow
has <(nm bazel-bin/plain/_objs/program/program.pic.o) __asan
for name in tsan ubsan; do
  bazel build --features=$name //host:overrun
  has <(nm bazel-bin/host/overrun) "__$name"
done

bazel build --collect_code_coverage --instrumentation_filter=//plain //plain:program
GCOV_PREFIX=$PWD/counts bazel-bin/plain/program
has bazel-bin/plain/_objs/program/program.pic.gcno program.cu
has <(find counts) 'program\.pic\.gcda$'

# A host compiler and a gpucc that change in place.
printf '#!/bin/sh\nexec gcc -DElement=Before "$@"\n' >"$bin_dir/host-cc"
chmod +x "$bin_dir/host-cc"
cp "$bin_dir/gpucc" "$bin_dir/chosen"
chosen=(--repo_env=CC=host-cc "--repo_env=GPUCC=$bin_dir/chosen" //host:element)
bazel build "${chosen[@]}"
has <(nm bazel-bin/host/libelement.so) Before
sed -i s/Before/After/ "$bin_dir/host-cc"
bazel build "${chosen[@]}"
has <(nm bazel-bin/host/libelement.so) After
echo >>"$bin_dir/chosen"
bazel build "${chosen[@]}"
rebuilt

bazel build --repo_env=CC=clang //host:overrun //plain:program
has <(readelf -p .comment bazel-bin/plain/_objs/program/program.pic.o) clang
bazel aquery --repo_env=CC=clang 'mnemonic(CppCompile, //host:element)' >actions
has actions 'Inputs: .*libLLVM'
bazel build --repo_env=CC=gpucc //host:element
has <(readelf -p .comment bazel-bin/host/_objs/element/element.pic.o) GCC

bazel_refuses 'set --repo_env=GPUCC=' build --repo_env=GPUCC=/no/gpucc //host:element
bazel_refuses "host compiler 'no-cc'. Set --repo_env=CC" build --repo_env=CC=no-cc //host:element
