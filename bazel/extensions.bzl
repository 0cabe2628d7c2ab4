"""The module extension that makes @gpucc_toolchain, @local_cuda and @rules_cuda."""

load("//bazel/private/repositories:all.bzl", "declare_repositories")

def _gpu_impl(module_ctx):
    declare_repositories()

    # What depends on the machine is in the repositories, so the lock file needs no entry. `watch`
    # came in the same release as `reproducible`.
    if hasattr(module_ctx, "watch"):
        return module_ctx.extension_metadata(reproducible = True)
    return None

gpu = module_extension(
    implementation = _gpu_impl,
    doc = "Finds gpucc, the host compiler and the CUDA toolkit.",
)
