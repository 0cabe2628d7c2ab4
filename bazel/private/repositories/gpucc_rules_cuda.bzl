"""Makes @gpucc_rules_cuda, the toolchain for bazel-contrib's rules, whose labels only the project knows."""

_RULES = """\
load("@gpucc//bazel/private:contrib_toolchain.bzl", "resolved_toolchain_rule")

resolved_toolchain = resolved_toolchain_rule("{package}:toolchain_type")
"""

_BUILD = """\
load("@gpucc//bazel/private:contrib_toolchain.bzl", "contrib_toolchain")
load(":rules.bzl", "resolved_toolchain")

resolved_toolchain(name = "theirs")

contrib_toolchain(name = "gpucc", wraps = ":theirs")

toolchain(
    name = "toolchain",
    exec_compatible_with = ["@platforms//os:linux"],
    target_settings = ["@gpucc//bazel/private:is_wrapped", "{package}:compiler_is_nvcc", "{package}:is_enabled"],
    toolchain = ":gpucc",
    toolchain_type = "{package}:toolchain_type",
)
"""

def _gpucc_rules_cuda_impl(repository_ctx):
    label = repository_ctx.attr.toolchain_type
    if not label:
        fail('Add gpu.rules_cuda(toolchain_type = "@rules_cuda//cuda:toolchain_type") to MODULE.bazel.')
    package = str(label).rpartition(":")[0]
    repository_ctx.file("rules.bzl", _RULES.format(package = package), executable = False)
    repository_ctx.file("BUILD.bazel", _BUILD.format(package = package), executable = False)

RULES_CUDA_ATTRS = {"toolchain_type": attr.label(doc = "@rules_cuda//cuda:toolchain_type, by the project's name for that module.")}

gpucc_rules_cuda = repository_rule(implementation = _gpucc_rules_cuda_impl, attrs = RULES_CUDA_ATTRS)
