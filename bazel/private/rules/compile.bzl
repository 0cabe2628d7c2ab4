"""What the CUDA rules share: their attributes, and what those amount to."""

load("@local_cuda//:defs.bzl", "missing_toolkit_message")
load("@rules_cc//cc:action_names.bzl", "ACTION_NAMES")
load("@rules_cc//cc:defs.bzl", "cc_common")
load("//bazel/private:archs.bzl", "codes_of_archs")
load("//bazel/private:settings.bzl", "CudaSettingsInfo", "host_flags")
load("//toolchain_configs/bazel:cuda_features.bzl", "RULE_FEATURES")
load(":toolchain.bzl", "TOOLCHAIN_ATTRS", "configure_toolchain")

CUDA_ATTRS = TOOLCHAIN_ATTRS | {
    "archs": attr.string_list(doc = "GPU targets, in place of those on the command line."),
    "host_copts": attr.string_list(doc = "Options for the host compiler alone."),
    "ptxasopts": attr.string_list(doc = "Options for ptxas."),
    "rdc": attr.bool(doc = "Whether device code may refer to that of other sources."),
    "_compile_files": attr.label(default = Label("@local_cuda//:compile_files")),
    "_settings": attr.label(default = Label("@rules_cuda//cuda:settings")),
}

def configure_cuda(ctx):
    """Sets up the C++ toolchain for a CUDA compile, and fails if there can be none.

    Args:
      ctx: the context of a rule that has CUDA_ATTRS.

    Returns:
      A struct of the `toolchain`, its `features`, the command line's `settings`, the GPU `codes`
      to build, and the `flags` that the other attributes stand for.
    """
    if missing_toolkit_message:
        fail(missing_toolkit_message)
    settings = ctx.attr._settings[CudaSettingsInfo]
    cc = configure_toolchain(ctx, "CUDA", settings.clang, RULE_FEATURES)
    return struct(
        toolchain = cc.toolchain,
        features = cc.features,
        settings = settings,
        codes = codes_of_archs(ctx.attr.archs, "the archs attribute") or settings.codes,
        flags = (["-fgpu-rdc"] if ctx.attr.rdc else []) + host_flags(ctx.attr.host_copts) +
                ["-Xcuda-ptxas=" + option for option in ctx.attr.ptxasopts],
    )

def run_gpucc(ctx, cuda, arguments, inputs, **action):
    """Declares an action that has the environment and the tools of a CUDA compile.

    Args:
      ctx: the context of a rule that has CUDA_ATTRS.
      cuda: what configure_cuda gave.
      arguments: gpucc's, as a list.
      inputs: a depset of the other files that it reads.
      **action: further arguments of ctx.actions.run.
    """
    compile = {"action_name": ACTION_NAMES.cpp_compile, "feature_configuration": cuda.features}
    variables = cc_common.create_compile_variables(feature_configuration = cuda.features, cc_toolchain = cuda.toolchain)

    # Bazel 6 cannot add variables to the default environment, so env(1) does. PWD is as in C++
    # compiles, and keeps the sandbox's path out of the output.
    environment = dict(cc_common.get_environment_variables(variables = variables, **compile), PWD = "/proc/self/cwd")
    start = ["{}={}".format(name, value) for name, value in environment.items()] + [cc_common.get_tool_for_action(**compile)]
    ctx.actions.run(
        executable = "/usr/bin/env",
        arguments = start + [ctx.actions.args().add_all(arguments).use_param_file("@%s")],
        inputs = depset(ctx.files._compile_files, transitive = [inputs, cuda.toolchain.all_files]),
        use_default_shell_env = True,
        **action
    )
