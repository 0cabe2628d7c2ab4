"""The repositories that both the module extension and the WORKSPACE macro make."""

load("//bazel/private:components.bzl", "COMPONENTS", "CORE", "PLATFORMS", "repository_of")
load(":cuda_component.bzl", "cuda_component")
load(":fronts.bzl", "front")
load(":gpucc_archives.bzl", "gpucc_archives")
load(":gpucc_clang.bzl", "gpucc_clang")
load(":gpucc_prebuilt.bzl", "gpucc_prebuilt")
load(":gpucc_rocm.bzl", "gpucc_rocm")
load(":gpucc_sycl.bzl", "gpucc_sycl")
load(":gpucc_toolchain.bzl", "gpucc_toolchain")
load(":local_cuda.bzl", "local_cuda")

def _by_cpu(host_toolchains):
    found = {}
    for attrs in host_toolchains:
        cpu = attrs.get("cpu", "")
        if cpu in found:
            fail("There are two host toolchains for {}. Keep one.".format(cpu or "this machine"))
        for name in ["compiler", "sysroot"]:
            if attrs.get(name) and attrs.get(name + "_path"):
                fail("A host toolchain has both {name} and {name}_path. Keep one.".format(name = name))
        found[cpu] = attrs
    return found

# buildifier: disable=unnamed-macro
def declare_repositories(downloads, prebuilt, host_toolchains, existing = {}):
    """Declares those that gpucc's rules and toolchain need. The dicts hold the attributes of tags.

    Args:
      downloads: a dict for each of "cuda", "cudnn" and "nccl".
      prebuilt: a dict, which is empty for an installed gpucc.
      host_toolchains: a list of dicts.
      existing: the names to leave alone.

    Returns:
      The processors that have a host toolchain of their own.
    """

    def declare(repository_rule, name, **attrs):
        if name not in existing:
            repository_rule(name = name, **attrs)

    declare(gpucc_archives, "gpucc_archives", **{product + "_" + name: value for product, attrs in downloads.items() for name, value in attrs.items()})
    for component in [CORE] + COMPONENTS.keys():
        for cpu in PLATFORMS:
            declare(cuda_component, repository_of(component, cpu), component = component, cpu = cpu)
    declare(local_cuda, "local_cuda")
    declare(front, "rules_cuda", kind = "rules_cuda")

    # Bazel 6 resolves its label only if MODULE.bazel names it, so it is there even when it is empty.
    declare(gpucc_prebuilt, "gpucc_prebuilt", **(prebuilt or {}))
    gpucc = {"gpucc": "@gpucc_prebuilt//:bin/gpucc"} if prebuilt else {}
    others = _by_cpu(host_toolchains)
    own = others.pop("", {})
    declare(gpucc_toolchain, "gpucc_toolchain", cpus = others.keys(), **(gpucc | own))
    for cpu, attrs in others.items():
        declare(gpucc_toolchain, "gpucc_toolchain_" + cpu, **(gpucc | attrs))
    compilers = gpucc | {name: own[name] for name in ["compiler", "compiler_path"] if name in own}
    for name, repository_rule in {"gpucc_clang": gpucc_clang, "gpucc_rocm": gpucc_rocm, "gpucc_sycl": gpucc_sycl}.items():
        declare(repository_rule, name, **compilers)
    return others.keys()
