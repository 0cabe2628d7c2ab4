"""SYCL for BUILD files in TensorFlow's style. docs/bazel-tensorflow.md describes the symbols."""

load("@gpucc//bazel/private:tensorflow.bzl", "choose", "gpu_library", "require")
load("@gpucc_sycl//:defs.bzl", "sycl_compiler", "sycl_is_needed")

require(sycl_is_needed, sycl_compiler.get("problem"))

_ENABLED = Label("//sycl:using_sycl")

def if_sycl(if_true, if_false = []):
    return choose(_ENABLED, if_true, if_false)

def is_sycl_configured():
    return sycl_is_needed

def if_sycl_is_configured(x, no_sycl = []):
    return x if sycl_is_needed else no_sycl

def sycl_default_copts():
    """Returns the options that compile a target's sources as SYCL, if SYCL is on."""
    return if_sycl(["-sycl_compile", "-DTENSORFLOW_USE_SYCL=1", "-fPIC"])

def sycl_default_linkopts():
    return if_sycl(["-link_stage"])

def sycl_library(name, **attrs):
    """A cc_library with SYCL's default options and runtime."""
    gpu_library(_ENABLED, Label("//sycl:implicit_deps"), sycl_default_copts(), sycl_default_linkopts(), dict(attrs, name = name))
