"""gpucc's rules under the names that both projects called rules_cuda give them."""

load(
    "@gpucc//bazel:defs.bzl",
    _cuda_binary = "cuda_binary",
    _cuda_library = "cuda_library",
    _cuda_test = "cuda_test",
)

cuda_library = _cuda_library
cuda_binary = _cuda_binary
cuda_test = _cuda_test

def cuda_objects(name, rdc = True, **attrs):
    """A cuda_library whose device code other targets may call."""
    _cuda_library(name = name, rdc = rdc, **attrs)

def _requires(setting):
    return select({setting: [], "//conditions:default": [Label("@platforms//:incompatible")]})

def requires_cuda_enabled():
    """A `target_compatible_with` that skips the target unless //cuda:enable_cuda is set."""
    return _requires(Label("//cuda:is_cuda_enabled"))

def requires_cuda():
    """A `target_compatible_with` that skips the target if //cuda:enable is turned off."""
    return _requires(Label("//cuda:is_enabled"))
