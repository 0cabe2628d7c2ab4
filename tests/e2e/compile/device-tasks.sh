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

# A result is used only for the text that it was made from.
gpucc "${line[@]}" -UVALUE -DVALUE=2 --device-result=80.result --gpucc-explain=1 2>why
has why 'no --device-result is for this text'
has why 'ran cicc compute_80'

splits -rdc=true -G
lacks why 'ran (cicc|ptxas)'
# Here nvcc runs whole, so the last command does all the work.
gpucc "${line[@]}" --time=times.csv "${tasks[@]}" 2>/dev/null
equal "$(wc -c <80.task)" 0
gpucc compile-task 80.task -o 80.result
gpucc "${line[@]}" --time=times.csv --device-result=80.result 2>/dev/null
equal "$(sass_targets a.o)" "sm_80 sm_86"

refuses "'k.cu' is no device task" gpucc compile-task k.cu -o result
refuses 'needs one task and -o' gpucc compile-task 80.task
refuses "invalid value 'sm_80=t'" cu -c k.cu --write-device-task=sm_80=t
refuses 'work only with -c' cu --ptx k.cu --device-result=80.result
refuses "missing.result" cu -c k.cu --device-result=missing.result
no_temporaries
