"""Makes @gpucc_toolchain: gpucc, and a cc_toolchain for this machine that runs it."""

load(":contents.bzl", "link_tools")
load(":find_compilers.bzl", "COMPILER_VARIABLES", "find_gpucc", "find_host_compiler", "probe_host_compiler")
load(":find_toolkit.bzl", "TOOLKIT_VARIABLES", "find_toolkit")
load(":programs.bzl", "machine", "watch")

_BUILD = """\
load("@gpucc//toolchain_configs/bazel:toolchain.bzl", "gpucc_cc_toolchain")

package(default_visibility = ["//visibility:public"])

exports_files(["bin/gpucc"])

gpucc_cc_toolchain(
    name = "toolchain",
    gpucc = "bin/gpucc",
    host_files = glob(["machine/**"]),
{attributes})
"""

def _install_gpucc(repository_ctx, gpucc):
    # A copy can be reached from any sandbox, but only a watched file's copy stays current.
    if not watch(repository_ctx, gpucc):
        repository_ctx.symlink(gpucc, "bin/gpucc")
        return
    result = repository_ctx.execute(["install", "-D", "-m", "755", gpucc, "bin/gpucc"])
    if result.return_code != 0:
        fail("Cannot copy {}. --repo_env=GPUCC must name the executable.\n{}".format(gpucc, result.stderr))

def _gpucc_toolchain_impl(repository_ctx):
    gpucc = find_gpucc(repository_ctx)
    _install_gpucc(repository_ctx, gpucc)
    host = find_host_compiler(repository_ctx, gpucc)
    toolkit = find_toolkit(repository_ctx)
    probed = probe_host_compiler(
        repository_ctx,
        {"CUDA_PATH": toolkit.path, "GPUCC_CONFIG": "/dev/null", "GPUCC_HOST_COMPILER": host},
        repository_ctx.path("bin/gpucc"),
        host,
    )
    link_tools(repository_ctx, probed.files)

    attributes = dict(probed.config, cpu = machine(repository_ctx), host_compiler = str(host))
    lines = ["    {} = {},\n".format(name, repr(attributes[name])) for name in sorted(attributes)]
    repository_ctx.file("BUILD.bazel", _BUILD.format(attributes = "".join(lines)))

gpucc_toolchain = repository_rule(
    implementation = _gpucc_toolchain_impl,
    environ = depset(COMPILER_VARIABLES + TOOLKIT_VARIABLES).to_list(),
    configure = True,
    local = True,
)
