"""The repositories that both the module extension and the WORKSPACE macro make."""

load(":fronts.bzl", "front")
load(":gpucc_clang.bzl", "gpucc_clang")
load(":gpucc_rocm.bzl", "gpucc_rocm")
load(":gpucc_sycl.bzl", "gpucc_sycl")
load(":gpucc_toolchain.bzl", "gpucc_toolchain")
load(":local_cuda.bzl", "local_cuda")

_RULES = {
    "gpucc_clang": gpucc_clang,
    "gpucc_rocm": gpucc_rocm,
    "gpucc_sycl": gpucc_sycl,
    "gpucc_toolchain": gpucc_toolchain,
    "local_cuda": local_cuda,
}

# buildifier: disable=unnamed-macro
def declare_repositories(existing = {}):
    """Declares those that gpucc's rules and toolchain need.

    Args:
      existing: the names to leave alone.
    """
    for name, repository_rule in _RULES.items():
        if name not in existing:
            repository_rule(name = name)
    if "rules_cuda" not in existing:
        front(name = "rules_cuda", kind = "rules_cuda")
