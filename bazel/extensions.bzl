"""The module extension that makes @gpucc_toolchain, @local_cuda, @rules_cuda and @local_config_*."""

load("//bazel/private/repositories:all.bzl", "declare_repositories")
load("//bazel/private/repositories:fronts.bzl", "front")

def _gpu_impl(module_ctx):
    declare_repositories()
    for name in ["local_config_cuda", "local_config_rocm", "local_config_sycl"]:
        front(name = name, kind = name)

    # What depends on the machine is in the repositories, so the lock file needs no entry. `watch`
    # came in the same release as `reproducible`.
    if hasattr(module_ctx, "watch"):
        return module_ctx.extension_metadata(reproducible = True)
    return None

gpu = module_extension(
    implementation = _gpu_impl,
    doc = "Finds gpucc, the host compiler and the GPU toolkits.",
)
