"""The module extension that makes @gpucc_toolchain, @local_cuda, @rules_cuda and @local_config_*."""

load("//bazel/private/repositories:all.bzl", "declare_repositories")
load("//bazel/private/repositories:fronts.bzl", "front")
load("//bazel/private/repositories:gpucc_default.bzl", "gpucc_default")
load("//bazel/private/repositories:gpucc_prebuilt.bzl", "PREBUILT_ATTRS")
load("//bazel/private/repositories:gpucc_rules_cuda.bzl", "RULES_CUDA_ATTRS", "gpucc_rules_cuda")
load("//bazel/private/repositories:gpucc_toolchain.bzl", "HOST_TOOLCHAIN_ATTRS")

_DOWNLOAD_ATTRS = {
    "manifest": attr.label(doc = "A redistrib JSON file, in place of NVIDIA's for that version."),
    "mirrors": attr.string_list(doc = "Base URLs in place of NVIDIA's, tried in order."),
    "version": attr.string(doc = "The release, with all its numbers."),
}

_TAGS = {
    "cuda": _DOWNLOAD_ATTRS,
    "cudnn": _DOWNLOAD_ATTRS,
    "host_toolchain": HOST_TOOLCHAIN_ATTRS,
    "nccl": _DOWNLOAD_ATTRS,
    "prebuilt": PREBUILT_ATTRS,
    "rules_cuda": RULES_CUDA_ATTRS,
}

def _all(module_ctx, kind):
    """Returns the attributes that each tag of a kind sets. Only the root module chooses tools."""
    tags = [tag for module in module_ctx.modules if module.is_root for tag in getattr(module.tags, kind)]
    return [{name: getattr(tag, name) for name in _TAGS[kind] if getattr(tag, name) not in (None, "", [])} for tag in tags]

def _only(module_ctx, kind):
    tags = _all(module_ctx, kind)
    if len(tags) > 1:
        fail("MODULE.bazel calls gpu.{}() {} times. Keep one.".format(kind, len(tags)))
    return tags[0] if tags else {}

def _gpu_impl(module_ctx):
    prebuilt = _only(module_ctx, "prebuilt")
    downloads = {product: _only(module_ctx, product) for product in ["cuda", "cudnn", "nccl"]}
    cpus = declare_repositories(downloads, prebuilt, _all(module_ctx, "host_toolchain"))
    rules_cuda = _only(module_ctx, "rules_cuda")
    gpucc_rules_cuda(name = "gpucc_rules_cuda", **rules_cuda)

    # A project that imports the repositories and has no tag registers its toolchain itself. One on
    # bazel-contrib's rules keeps the C++ toolchain that it has.
    has_tags = any([_all(module_ctx, kind) for kind in _TAGS])
    register = (has_tags and not rules_cuda) or not module_ctx.modules[0].is_root
    gpucc_default(name = "gpucc_default", cpus = cpus, is_prebuilt = bool(prebuilt), register = register)
    for name in ["local_config_cuda", "local_config_rocm", "local_config_sycl"]:
        front(name = name, kind = name)

    # What depends on the machine is in the repositories, so the lock file needs no entry. `watch`
    # came in the same release as `reproducible`.
    if hasattr(module_ctx, "watch"):
        return module_ctx.extension_metadata(reproducible = True)
    return None

gpu = module_extension(
    implementation = _gpu_impl,
    tag_classes = {kind: tag_class(attrs = attrs) for kind, attrs in _TAGS.items()},
    doc = "Finds or downloads gpucc, the host compiler and the GPU toolkits.",
)
