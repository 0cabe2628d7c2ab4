#!/usr/bin/env bash
# On a machine with no toolkit, the wheel and its extra build a CUDA program and a PyTorch extension.
# shellcheck source=tests/e2e/lib/package.sh
source "$(dirname "$0")/../lib/package.sh"
# shellcheck source=tests/e2e/lib/readme.sh
source "$repo_dir/tests/e2e/lib/readme.sh"

make_packages
wheel=$(echo dist/gpucc-*-py3-none-manylinux_2_28_*.whl)
python3 -m venv "$venv"
"$venv/bin/pip" install --quiet "$wheel"
refuses 'cannot find a CUDA toolkit' bare gpucc -c k.cu
"$venv/bin/pip" install --quiet --no-compile "${wheel}[cuda]" torch==2.11.0 ninja numpy wheel
builds_a_program

mkdir extension
cat >extension/setup.py <<'END'
from setuptools import setup
from torch.utils.cpp_extension import BuildExtension, CUDAExtension

setup(
    name="twice",
    ext_modules=[CUDAExtension("twice", ["twice.cu"])],
    cmdclass={"build_ext": BuildExtension},
)
END
cat >extension/twice.cu <<'END'
#include <ATen/core/Tensor.h>
#include <torch/library.h>

__global__ void Double(float* values) { values[blockIdx.x] *= 2; }

at::Tensor Twice(const at::Tensor& input) {
  if (!input.is_cuda()) return input.mul(2);
  at::Tensor output = input.clone();
  Double<<<output.numel(), 1>>>(output.data_ptr<float>());
  return output;
}

TORCH_LIBRARY(example, library) { library.def("twice", Twice); }
END
cd extension
from_readme 'PYTORCH_NVCC='
bare CUDA_HOME="$(echo "$venv"/lib/python*/site-packages/nvidia/cu13)" TORCH_CUDA_ARCH_LIST=8.0+PTX \
  GPUCC_EXPLAIN=1 "${words[@]}" -v &>log ||
  fail "$(tail -n 40 log)"
has log 'twice.cu: ran cicc'
library=$(echo "$venv"/lib/python*/site-packages/twice.*.so)
has_kernel "$library" Double
equal "$(bare python -c "
import torch
torch.ops.load_library('$library')
device = 'cuda' if torch.cuda.is_available() else 'cpu'
print(torch.ops.example.twice(torch.tensor([21.0], device=device)).item())")" 42.0
