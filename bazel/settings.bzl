"""What the CUDA flags on the command line amount to, for toolchains and rules that run gpucc.

@rules_cuda//cuda:settings provides CudaSettingsInfo, and :cuda_toolchain_info GpuccInfo as well.
"""

load("//bazel/private:settings.bzl", _CudaSettingsInfo = "CudaSettingsInfo", _cuda_flags = "cuda_flags")
load("//bazel/private:toolchain_info.bzl", _GpuccInfo = "GpuccInfo")

CudaSettingsInfo = _CudaSettingsInfo
GpuccInfo = _GpuccInfo
cuda_flags = _cuda_flags
