"""Set-up for WORKSPACE files. This repository must be named `gpucc` there."""

load("//bazel/private/repositories:all.bzl", "declare_repositories")
load("//bazel/private/repositories:fronts.bzl", "front")
load("//bazel/private/repositories:rules_cc.bzl", "declare_rules_cc_if_too_old")

# buildifier: disable=unnamed-macro
def gpucc_dependencies(register_toolchains = True, cuda = {}, cudnn = {}, nccl = {}, prebuilt = {}, host_toolchains = []):
    """Makes @gpucc_toolchain, @local_cuda and @rules_cuda.

    Args:
      register_toolchains: whether gpucc becomes the C++ toolchain.
      cuda: the attributes of gpu.cuda().
      cudnn: those of gpu.cudnn().
      nccl: those of gpu.nccl().
      prebuilt: those of gpu.prebuilt().
      host_toolchains: those of each gpu.host_toolchain().
    """
    declare_rules_cc_if_too_old()
    declare_repositories({"cuda": cuda, "cudnn": cudnn, "nccl": nccl}, prebuilt, host_toolchains, native.existing_rules())
    if register_toolchains:
        native.register_toolchains("@gpucc_toolchain//:all")

rules_cuda_dependencies = gpucc_dependencies

def _configure(name, kind):
    if not native.existing_rule("gpucc_toolchain"):
        gpucc_dependencies()
    front(name = name, kind = kind)

def cuda_configure(name = "local_config_cuda"):
    """Makes TensorFlow's CUDA repository, and calls gpucc_dependencies() unless that is done."""
    _configure(name, "local_config_cuda")

def rocm_configure(name = "local_config_rocm"):
    """Makes TensorFlow's ROCm repository, and calls gpucc_dependencies() unless that is done."""
    _configure(name, "local_config_rocm")

def sycl_configure(name = "local_config_sycl"):
    """Makes TensorFlow's SYCL repository, and calls gpucc_dependencies() unless that is done."""
    _configure(name, "local_config_sycl")
