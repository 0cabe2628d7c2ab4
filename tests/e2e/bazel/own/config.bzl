"""A toolchain as a user might write it, which may adopt the `cuda` feature."""

load("@rules_cc//cc:cc_toolchain_config_lib.bzl", "feature", "tool_path")
load("@rules_cc//cc:defs.bzl", "CcToolchainConfigInfo", "cc_common", "cc_toolchain")
load("@rules_cuda//cuda:toolchain.bzl", "cuda_compiler_deps", "cuda_toolchain_config")

def _config_impl(ctx):
    cuda = struct(features = [], action_configs = [], cxx_builtin_include_directories = [])
    if ctx.attr.cuda:
        cuda = cuda_toolchain_config(ctx.attr.cuda, ctx.attr.compiler, link = ctx.attr.link)
    tools = ["ar", "cpp", "gcov", "ld", "nm", "objdump", "strip"]
    return cc_common.create_cc_toolchain_config_info(
        ctx = ctx,
        toolchain_identifier = ctx.label.name,
        compiler = "gcc",
        target_cpu = "local",
        target_libc = "local",
        target_system_name = "local",
        tool_paths = [tool_path(name, "/usr/bin/" + name) for name in tools] + [tool_path("gcc", ctx.attr.compiler)],
        features = [feature(name = "supports_pic", enabled = True)] + cuda.features,
        action_configs = cuda.action_configs,
        cxx_builtin_include_directories = ctx.attr.include_dirs + cuda.cxx_builtin_include_directories,
    )

_config = rule(
    implementation = _config_impl,
    attrs = {
        "compiler": attr.string(),
        "cuda": attr.label(),
        "include_dirs": attr.string_list(),
        "link": attr.bool(),
    },
    provides = [CcToolchainConfigInfo],
)

def own_toolchain(name, adopt = False, **config):
    """Declares a toolchain.

    Args:
      name: its name.
      adopt: whether it adopts the `cuda` feature.
      **config: `compiler`, `include_dirs` and `link`.
    """
    _config(name = name + "_config", cuda = "@rules_cuda//cuda:cuda_toolchain_info" if adopt else None, **config)
    native.filegroup(name = name + "_files", srcs = cuda_compiler_deps() if adopt else [])
    kinds = ["all", "compiler", "dwp", "linker", "objcopy", "strip"]
    cc_toolchain(
        name = name + "_cc",
        toolchain_config = name + "_config",
        **{kind + "_files": name + "_files" for kind in kinds}
    )
    native.toolchain(name = name, toolchain = name + "_cc", toolchain_type = "@bazel_tools//tools/cpp:toolchain_type")
