"""What the CUDA flags on the command line amount to, for toolchains and rules that run gpucc.

@rules_cuda//cuda:settings provides CudaSettingsInfo, and :cuda_toolchain_info all three providers.
"""

load("//bazel/private:gpu_compiler.bzl", _GpuCompilerInfo = "GpuCompilerInfo")
load("//bazel/private:settings.bzl", _CudaSettingsInfo = "CudaSettingsInfo", _cuda_flags = "cuda_flags")
load("//bazel/private:toolchain_info.bzl", _GpuccInfo = "GpuccInfo")

CudaSettingsInfo = _CudaSettingsInfo
GpuCompilerInfo = _GpuCompilerInfo
GpuccInfo = _GpuccInfo
cuda_flags = _cuda_flags
