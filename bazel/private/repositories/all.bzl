"""The repositories that both the module extension and the WORKSPACE macro make."""

load(":gpucc_toolchain.bzl", "gpucc_toolchain")
load(":local_cuda.bzl", "local_cuda")
load(":rules_cuda.bzl", "rules_cuda")

_RULES = {
    "gpucc_toolchain": gpucc_toolchain,
    "local_cuda": local_cuda,
    "rules_cuda": rules_cuda,
}

def declare_repositories(existing = {}):
    for name, repository_rule in _RULES.items():
        if name not in existing:
            repository_rule(name = name)
