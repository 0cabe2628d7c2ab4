#!/usr/bin/env bash
# No stale hit from what reaches the compilers other than through the command line's own words.
# shellcheck source=tests/e2e/lib/test.sh
source "$(dirname "$0")/../lib/test.sh"
# shellcheck source=tests/e2e/lib/cache.sh
source "$repo_dir/tests/e2e/lib/cache.sh"

printf '#include <h.h>\n#define PASTE(a, b) a##b\n#define NAME(x) PASTE(v_, x)\nint NAME(V);\n' >a.cu
mkdir one two
echo 'int in_one;' >one/h.h
echo 'int in_two;' >two/h.h
for word in one two; do
  echo "-Ione -DV=$word" >flags.rsp
  compile @flags.rsp
  defines v_$word
  compile -Xcompiler @flags.rsp
  defines v_$word
  CPATH=$word compile
  defines in_$word
  CPLUS_INCLUDE_PATH=$word compile
  defines in_$word
  NVCC_PREPEND_FLAGS="-DV=pre_$word" compile -Ione
  defines v_pre_$word
  NVCC_APPEND_FLAGS="-DV=app_$word" compile -Ione
  defines v_app_$word
done

cp k.cu a.cu
for arch in sm_80 sm_90; do
  GPUCC_ARCHS=$arch compile
  equal "$(sass_targets a.o)" $arch
done

# The working folder is in the debug information, unless it is mapped.
for folder in here there; do
  mkdir $folder
  (cd $folder && cp ../k.cu a.cu && compile_right -g -lineinfo -fdebug-prefix-map=/none=/none)
done
