"""The targets of @gpucc_clang."""

load("@gpucc_clang//:defs.bzl", "clang_compiler")
load(":gpu_compiler.bzl", "local_compiler")

# buildifier: disable=unnamed-macro
def clang_targets():
    local_compiler(clang_compiler)
