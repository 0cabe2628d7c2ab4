"""The `cuda` feature for other toolchains, under the label that rules_cuda gives it."""

load(
    "@gpucc//bazel:toolchain.bzl",
    _cuda_compiler_deps = "cuda_compiler_deps",
    _cuda_toolchain_config = "cuda_toolchain_config",
)

cuda_toolchain_config = _cuda_toolchain_config
cuda_compiler_deps = _cuda_compiler_deps
