"""For those who write a cc_toolchain of their own and want CUDA in it."""

load(
    "//toolchain_configs/bazel:adoption.bzl",
    _cuda_compiler_deps = "cuda_compiler_deps",
    _cuda_toolchain_config = "cuda_toolchain_config",
)

cuda_toolchain_config = _cuda_toolchain_config
cuda_compiler_deps = _cuda_compiler_deps
