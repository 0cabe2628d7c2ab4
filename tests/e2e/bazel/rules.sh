#!/usr/bin/env bash
# The CUDA rules, under gpucc's names and rules_cuda's, with their flags and their errors.
# shellcheck source=tests/e2e/lib/bazel.sh
source "$(dirname "$0")/../lib/bazel.sh"

new_workspace project plain host rules
depend_on_gpucc registered
flag=--@rules_cuda//cuda
cp .bazelrc base.rc
echo "build $flag:cuda_targets=sm_90 $flag:copts=-DFROM_FLAG=3,-lineinfo $flag:enable_cuda" >>.bazelrc

bazel test //rules:all
rebuilt
has "$log" 'ptxas info.*Options.*sm_80'
equal "$(sass_targets bazel-bin/rules/dynamic_test)" "sm_86 sm_90"
equal "$(ptx_targets bazel-bin/rules/dynamic_test)" "sm_89 sm_90"
lacks <(needed_libraries bazel-bin/rules/dynamic_test) 'libfirst|cudart'
equal "$(sass_targets bazel-bin/rules/rdc_test)" sm_90
has <(kernels bazel-bin/rules/rdc_test) Triple
equal "$(sass_targets bazel-bin/rules/options)/$(ptx_targets bazel-bin/rules/options)" sm_80/
has bazel-bin/rules/options "a b,'[$]c"
has <(needed_libraries bazel-bin/rules/options) libcuda.so.1
has bazel-bin/rules/ptx/kernel.ptx '^\.target sm_80'
has <(cuobjdump -sass bazel-bin/rules/cubin/kernel.sm_86.cubin) 'code for sm_86'
equal "$(sass_targets bazel-bin/rules/fatbin/kernel.fatbin)" sm_90

# Without a GPU the example says so and exits with 77.
status=0
try_bazel run @rules_cuda//examples:hello_cuda >out || status=$?
equal "$status" "$(has_gpu && echo 0 || echo 77)"
has out '^Hello from'
equal "$(sass_targets bazel-bin/external/*rules_cuda/examples/hello_cuda)" sm_90

# A source in another repository finds its own headers.
bazel build @rules_cuda//examples:squares_ptx
has bazel-bin/external/*rules_cuda/examples/squares_ptx/squares.ptx '^\.target sm_90'

check_header_edit plain/name.h bazel-bin/rules/dynamic_test //rules:dynamic_test

# With the shared runtime each library has a .so, and they still share the runtime.
bazel test $flag:cuda_runtime=@local_cuda//:cuda_runtime //rules:dynamic_test //rules:rdc_test
has <(needed_libraries bazel-bin/rules/dynamic_test) libfirst
has <(needed_libraries bazel-bin/rules/dynamic_test) libcudart
lacks <(needed_libraries bazel-bin/rules/rdc_test) libcallee
if ((bazel_major > 6)); then
  bazel build $flag:runtime=@local_cuda//:cuda_runtime //rules:dynamic_test
  equal "$(commands_run)" 0
fi

cp base.rc .bazelrc
bazel run @rules_cuda//examples:hello_cuda >out
has out 'Pass --@rules_cuda//cuda:enable_cuda'
bazel_refuses incompatible build //rules:options
bazel build "$flag:archs=compute_80:sm_80,sm_86" $flag:host_copts=-fstack-protector-all //rules:first
equal "$(sass_targets bazel-bin/rules/libfirst.a)" "sm_80 sm_86"
has <(nm bazel-bin/rules/libfirst.a) __stack_chk_fail

bazel_refuses "'sm_13' in .*cuda_targets .*Valid targets: .*sm_80, " build $flag:cuda_targets=sm_13 //rules:first
bazel_refuses "'80' in .*archs .*Valid targets: .*sm_80, " build $flag:archs=80 //rules:first
bazel_refuses 'Valid values: nvcc, clang' build $flag:compiler=icc //rules:first
bazel_refuses 'Give an absolute path' build --@gpucc//bazel:cache_dir=cache //rules:first

# gpucc's own cache, reached from the sandbox.
mkdir "$test_dir/steps"
cached=("--@gpucc//bazel:cache_dir=$test_dir/steps" "$flag:copts=--gpucc-explain=1" //rules:first
  "--sandbox_add_mount_pair=$test_dir/steps" "--sandbox_writable_path=$test_dir/steps")
bazel build "${cached[@]}"
rm -f bazel-bin/rules/_objs/first/first.pic.o
bazel build "${cached[@]}"
has "$log" 'reused cicc|: full hit'

# Another toolkit, in conda's layout.
if [[ -d $dev_dir/cuda-12.9 ]]; then
  mkdir random
  cat >random/BUILD.bazel <<'END'
load("@rules_cc//cc:defs.bzl", "cc_test")
cc_test(name = "random", srcs = ["random.cc"], deps = ["@local_cuda//:curand"])
END
  printf '#include <curand.h>\nint main() { int v; return curandGetVersion(&v); }\n' >random/random.cc
  older=("--repo_env=CUDA_PATH=$dev_dir/cuda-12.9")
  bazel test "${older[@]}" $flag:cuda_targets=sm_70 //random //rules:first
  equal "$(ptx_targets bazel-bin/rules/libfirst.a)" sm_70
  bazel_refuses 'has no cudnn. Install it' build "${older[@]}" @local_cuda//:cudnn
else
  echo "skipped the second toolkit: run tools/install cuda-12.9"
fi

none=--repo_env=CUDA_PATH=/no/toolkit
bazel run $none //host:overrun
bazel query $none --noimplicit_deps 'deps(//rules:options, 2) + @local_cuda//:all + @rules_cuda//...' >out
has out ':cublas$'
bazel_refuses 'no CUDA toolkit in /no/toolkit.*Set --repo_env=CUDA_PATH=' build $none //rules:first
bazel_refuses "no CUDA toolkit in '/no/toolkit'" build $none //plain:first
