"""The targets of @gpucc_sycl."""

load("@gpucc_sycl//:defs.bzl", "sycl_compiler", "sycl_library_dirs")
load("@rules_cc//cc:defs.bzl", "cc_library")
load(":gpu_compiler.bzl", "local_compiler")
load(":libraries.bzl", "header_library", "shared_library", "unavailable_unless_declared")

# buildifier: disable=unnamed-macro
def sycl_targets():
    """Declares them all."""
    local_compiler(sycl_compiler)
    if "problem" in sycl_compiler:
        unavailable_unless_declared(["sycl", "sycl_headers"], sycl_compiler["problem"])
        return
    header_library("sycl_headers", "sycl/include")
    if sycl_library_dirs:
        shared_library("sycl", "sycl/lib/libsycl.so", sycl_library_dirs, ["sycl_headers"])
    else:
        # triSYCL has no library, and runs kernels on threads.
        cc_library(name = "sycl", deps = ["sycl_headers"], linkopts = ["-pthread"])
