#!/usr/bin/env bash
# A missing or wrong value gives one error that names it, with a remedy, and no output.
# shellcheck source=tests/e2e/lib/driver.sh
source "$(dirname "$0")/../lib/driver.sh"

rejects() {
  refuses "$1" gpucc -c k.cu "${@:2}"
  has err '^(hint|note): '
  test ! -e k.o
}
for option in -o -x -I -D -MF -include -arch -gencode -Xptxas --cuda-gpu-arch -nvcc_options; do
  rejects "missing value.*'$option'" "$option"
done
rejects "missing value.*--cuda-gpu-arch=" --cuda-gpu-arch=
rejects "missing value.*--gpucc-jobs" --gpucc-jobs
rejects "'many'.*jobs" --gpucc-jobs=many
rejects "'maybe'.*cache" --gpucc-cache=maybe
rejects "unknown setting 'colour'" --gpucc-colour=1
GPUCC_JOBS=-1 rejects GPUCC_JOBS
rejects "'dynamic'" --cudart=dynamic
rejects "'yes'" -rdc=yes
rejects 'nocudalib' -nocudalib
rejects '32-bit' -m32
rejects 'c\+\+26' -std=c++26
rejects 'maybe' --ftz=maybe
rejects 'no-such-option' -nvcc_options=no-such-option
rejects 'several sources' m.cc -o k.o
no_temporaries
