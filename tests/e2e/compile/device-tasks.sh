#!/usr/bin/env bash
# Targets that are compiled by commands of their own give the object of one command.
# shellcheck source=tests/e2e/lib/test.sh
source "$(dirname "$0")/../lib/test.sh"

export GPUCC_CACHE=0
cat >a.cu <<'END'
namespace { __global__ void hidden(int* p) { int unused; *p = VALUE; } }
void launch() { hidden<<<1, 1>>>(0); }
END
line=(-DVALUE=1 -gencode 'arch=compute_80,code=[sm_80,sm_86,compute_80]' -c a.cu -o a.o)
tasks=(--write-device-task=compute_80=80.task --write-device-task=compute_90=90.task)

# usage: splits OPTION...
splits() {
  gpucc "${line[@]}" "$@" 2>/dev/null
  mv a.o whole.o
  gpucc "${line[@]}" "$@" "${tasks[@]}"
  [[ ! -e a.o ]] || fail "writing the tasks gave an object"
  mv a.cu away
  for target in 80 90; do gpucc compile-task $target.task -o $target.result 2>$target.err; done
  mv away a.cu
  gpucc "${line[@]}" "$@" --device-result={80,90}.result --gpucc-explain=1 2>why
  cmp a.o whole.o
}

splits
has 80.err 'a.cu.*"unused" was declared but never referenced'
lacks why 'ran (cicc|ptxas)'
equal "$(wc -c <90.task)" 0
cp 80.task alone.task
splits --cuda-gpu-arch=sm_90
cmp 80.task alone.task
lacks why 'ran (cicc|ptxas)'

# With an index, the last command preprocesses only the glue.
# usage: splits_with_index OPTION...
splits_with_index() {
  gpucc "${line[@]}" "$@" 2>/dev/null
  mv a.o whole.o
  gpucc "${line[@]}" "$@" "${tasks[@]}" --write-device-task=host=host.task --task-index=index
  for pass in host 80 90; do gpucc compile-task $pass.task -o $pass.result 2>/dev/null; done
  gpucc "${line[@]}" "$@" "${indexed[@]}" 2>why
  lacks why 'ran (cicc|ptxas|cudafe|derive|preprocess (host|compute))'
  cmp a.o whole.o
}
indexed=(--task-index=index --device-result={host,80,90}.result --gpucc-explain=1)
splits_with_index -flto -rdc=true --cuda-gpu-arch=sm_90
splits_with_index

# The index counts for nothing with another line or source, or without one of its results.
gpucc "${line[@]}" -UVALUE -DVALUE=2 "${indexed[@]}" 2>why
has why 'the task index is for another line'
has why 'ran cicc compute_80'
gpucc "${line[@]}" --task-index=index --device-result=80.result --gpucc-explain=1 2>why
has why 'ran cudafe'
cmp a.o whole.o
gpucc "${line[@]}" -MD "${indexed[@]}" 2>why
has a.d 'cuda_runtime.h'
echo 'int added;' >>a.cu
gpucc "${line[@]}" "${indexed[@]}" 2>why
has <(nm a.o) added
sed -i '$d' a.cu

# A result is used only for the text that it was made from.
gpucc "${line[@]}" -UVALUE -DVALUE=2 --device-result=80.result --gpucc-explain=1 2>why
has why 'no --device-result is for this text'
has why 'ran cicc compute_80'

splits -rdc=true -G
lacks why 'ran (cicc|ptxas)'
# Here nvcc runs whole, so the last command does all the work.
gpucc "${line[@]}" --time=times.csv "${tasks[@]}" --task-index=index 2>/dev/null
equal "$(wc -c <80.task)" 0
gpucc compile-task 80.task -o 80.result
gpucc "${line[@]}" --time=times.csv --task-index=index --device-result=80.result 2>/dev/null
equal "$(sass_targets a.o)" "sm_80 sm_86"

refuses "'k.cu' is no device task" gpucc compile-task k.cu -o result
refuses 'needs one task and -o' gpucc compile-task 80.task
refuses "invalid value 'sm_80=t'" cu -c k.cu --write-device-task=sm_80=t
refuses 'work only with -c' cu --ptx k.cu --device-result=80.result
refuses "missing.result" cu -c k.cu --device-result=missing.result
refuses "missing.index" cu -c k.cu --task-index=missing.index
no_temporaries
