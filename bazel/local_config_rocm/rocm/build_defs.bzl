"""ROCm for BUILD files in TensorFlow's style. docs/bazel-tensorflow.md describes the symbols."""

load("@gpucc//bazel/private:tensorflow.bzl", "choose", "gpu_library", "require")
load("@gpucc_rocm//:defs.bzl", "hip_compiler", "rocm_archs", "rocm_is_needed", "rocm_version")
load("@gpucc_sycl//:defs.bzl", "sycl_is_needed")
load("@local_cuda//:defs.bzl", "cuda_is_needed")

require(rocm_is_needed, hip_compiler.get("problem"))

require(rocm_is_needed, "" if rocm_archs else "ROCm has no target. Set --repo_env=TF_ROCM_AMDGPU_TARGETS=gfx90a or the like.")

_ENABLED = Label("//rocm:using_hipcc")

def if_rocm(if_true, if_false = []):
    return choose(_ENABLED, if_true, if_false)

def is_rocm_configured():
    return rocm_is_needed

def if_rocm_is_configured(if_true, if_false = []):
    return if_true if rocm_is_needed else if_false

def if_cuda_or_rocm(if_true, if_false = []):
    return if_true if cuda_is_needed or rocm_is_needed else if_false

def if_gpu_is_configured(if_true, if_false = []):
    return if_true if cuda_is_needed or rocm_is_needed or sycl_is_needed else if_false

def rocm_gpu_architectures():
    return list(if_rocm_is_configured(rocm_archs))

def rocm_version_number():
    """Returns 60201 for ROCm 6.2.1, and 0 if ROCm is off."""
    return if_rocm_is_configured(rocm_version, 0)

def rocm_default_copts():
    """Returns the options that compile a target's sources as HIP, if ROCm is on."""
    return if_rocm(["-x", "rocm", "-DTENSORFLOW_USE_ROCM=1", "-fPIC"] + ["--offload-arch=" + arch for arch in rocm_archs])

def rocm_copts(opts = []):
    return rocm_default_copts() + if_rocm_is_configured(opts)

def rocm_library(name, **attrs):
    """A cc_library with rocm_default_copts() and HIP's runtime."""
    gpu_library(_ENABLED, Label("//rocm:implicit_deps"), rocm_default_copts(), [], dict(attrs, name = name))
