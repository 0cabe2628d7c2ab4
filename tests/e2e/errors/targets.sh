#!/usr/bin/env bash
# A target that is misspelled, or that the toolkit lacks, gives one error with a remedy.
# shellcheck source=tests/e2e/lib/driver.sh
source "$(dirname "$0")/../lib/driver.sh"

rejects() {
  refuses "$1" gpucc "${@:2}" -c k.cu
  has err '^hint: '
  test ! -e k.o
}
rejects 'CUDA [0-9]+\.[0-9]+ cannot compile for sm_30$' --cuda-gpu-arch=sm_80,sm_30
has err '^note: .*sm_80'
has err 'older'
rejects 'cannot compile for sm_990$' -arch=sm_990
has err 'newer'
rejects 'cannot compile for sm_30$' -gencode arch=compute_30,code=sm_30
rejects 'cannot compile for sm_30$' --gpucc-archs=3.0
rejects 'cannot compile for sm_80a$' --cuda-gpu-arch=sm_80a
rejects "'sm80'" --cuda-gpu-arch=sm80
rejects "'80'" -arch=80
rejects "'gfx90a'" --offload-arch=gfx90a
rejects "'Ampere'" --gpucc-archs=Ampere
rejects 'arch=compute_80' -gencode arch=compute_80
rejects '-code needs -arch' -code=sm_80
rejects 'sm_80|compute_90' -gencode arch=compute_90,code=sm_80
refuses 'ptx' gpucc --cuda-gpu-arch=sm_80,sm_90 --ptx k.cu
no_temporaries
