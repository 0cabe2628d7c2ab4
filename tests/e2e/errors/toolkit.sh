#!/usr/bin/env bash
# A missing toolkit or compiler gives one error that says where the name came from.
# shellcheck source=tests/e2e/lib/driver.sh
source "$(dirname "$0")/../lib/driver.sh"

mkdir empty
refuses "no CUDA toolkit in '.*empty'" gpucc --cuda-path=empty -c k.cu
has err '^hint: .*--cuda-path'
CUDA_HOME=$PWD/empty refuses 'note: .*CUDA_HOME' gpucc -c k.cu
CUDA_PATH=$PWD/empty refuses 'note: .*CUDA_PATH' gpucc-nvcc --version
refuses "'missing/nvcc'" gpucc --gpucc-cuda-compiler=missing/nvcc -c k.cu
write_script broken/nvcc <<<'exit 1'
refuses "'broken/nvcc'" gpucc --gpucc-cuda-compiler=broken/nvcc -c k.cu

refuses "host compiler 'no-such-cc'" gpucc --gpucc-host-compiler=no-such-cc -c k.cu
has err '^hint: '
refuses 'host compiler.*false' gpucc --gpucc-host-compiler=false -c k.cu

cu -c k.cu
refuses "'k.o' needs the CUDA runtime" gpucc --cuda-path=empty m.cc k.o
has err '^hint: '
no_temporaries
