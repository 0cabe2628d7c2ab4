"""Makes @rules_cuda from the files in bazel/rules_cuda."""

_FILES = [
    "cuda/BUILD.in.bazel",
    "cuda/defs.bzl",
    "cuda/dependencies.bzl",
    "cuda/toolchain.bzl",
    "examples/BUILD.in.bazel",
    "examples/main.cc",
    "examples/no_cuda.cc",
    "examples/squares.cu",
    "examples/squares.h",
]

def _rules_cuda_impl(repository_ctx):
    for name in _FILES:
        source = Label("//bazel/rules_cuda:" + name)
        repository_ctx.template(name.replace("BUILD.in.", "BUILD."), source, executable = False)

rules_cuda = repository_rule(implementation = _rules_cuda_impl)
