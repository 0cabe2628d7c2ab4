"""gpucc's rules. docs/bazel.md describes their attributes."""

load("//bazel/private/rules:cuda_device_code.bzl", _cuda_device_code = "cuda_device_code")
load(
    "//bazel/private/rules:macros.bzl",
    _cuda_binary = "cuda_binary",
    _cuda_library = "cuda_library",
    _cuda_test = "cuda_test",
    _hip_library = "hip_library",
    _sycl_library = "sycl_library",
)

cuda_library = _cuda_library
cuda_binary = _cuda_binary
cuda_test = _cuda_test
cuda_device_code = _cuda_device_code
hip_library = _hip_library
sycl_library = _sycl_library
