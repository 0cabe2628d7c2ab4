"""Makes @gpucc_default, the toolchains that a bazel_dep alone registers."""

load(":find_compilers.bzl", "installed_gpucc")
load(":programs.bzl", "find_programs", "machine")
load(":variables.bzl", "variable")

_BUILD = """\
load("@gpucc//toolchain_configs/bazel:registration.bzl", "gpucc_toolchains")

gpucc_toolchains({}, {})
"""

def _gpucc_default_impl(repository_ctx):
    # A project that merely depends on this module must still build on a machine with no gpucc.
    attrs = repository_ctx.attr
    is_on = attrs.register and repository_ctx.os.name == "linux" and (
        attrs.is_prebuilt or variable(repository_ctx, "GPUCC") or find_programs(repository_ctx, installed_gpucc(repository_ctx))
    )
    text = _BUILD.format(repr(machine(repository_ctx)), repr(attrs.cpus)) if is_on else ""
    repository_ctx.file("BUILD.bazel", text, executable = False)

gpucc_default = repository_rule(
    implementation = _gpucc_default_impl,
    attrs = {"cpus": attr.string_list(), "is_prebuilt": attr.bool(), "register": attr.bool()},
    environ = ["CC", "GPUCC", "PATH"],
    configure = True,
    local = True,
)
