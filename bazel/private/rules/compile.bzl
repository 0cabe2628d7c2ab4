"""What the rules share: their CUDA attributes, and the check that the toolchain can honour them."""

load("@local_cuda//:defs.bzl", "missing_toolkit_message")
load("@rules_cc//cc:action_names.bzl", "ACTION_NAMES")
load("@rules_cc//cc:defs.bzl", "CcInfo", "cc_common")
load("@rules_cc//cc:find_cc_toolchain.bzl", "find_cc_toolchain")
load("//bazel/private:archs.bzl", "codes_of_archs")
load("//bazel/private:settings.bzl", "CudaSettingsInfo", "host_flags")
load("//toolchain_configs/bazel:cuda_features.bzl", "RULE_FEATURES", "WRAPPER_FEATURE")

CUDA_ATTRS = {
    "archs": attr.string_list(doc = "GPU targets, in place of those on the command line."),
    "host_copts": attr.string_list(doc = "Options for the host compiler alone."),
    "ptxasopts": attr.string_list(doc = "Options for ptxas."),
    "rdc": attr.bool(doc = "Whether device code may refer to that of other sources."),
    "_cc_toolchain": attr.label(default = Label("@bazel_tools//tools/cpp:current_cc_toolchain")),
    "_runtime": attr.label(default = Label("@rules_cuda//cuda:cuda_runtime"), providers = [CcInfo]),
    "_settings": attr.label(default = Label("@rules_cuda//cuda:settings")),
}

CC_TOOLCHAINS = ["@bazel_tools//tools/cpp:toolchain_type"]

_REMEDY = """Do one of these:
  - register_toolchains("@gpucc_toolchain//:all"), and on Bazel 6 also pass \
--incompatible_enable_cc_toolchain_resolution
  - pass --repo_env=CC=gpucc
  - add cuda_toolchain_config({}) from @gpucc//bazel:toolchain.bzl to your own toolchain"""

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
    toolchain = find_cc_toolchain(ctx)
    features = cc_common.configure_features(
        ctx = ctx,
        cc_toolchain = toolchain,
        requested_features = ctx.features + RULE_FEATURES,
        unsupported_features = ctx.disabled_features,
    )
    settings = ctx.attr._settings[CudaSettingsInfo]
    cuda = struct(
        toolchain = toolchain,
        features = features,
        settings = settings,
        codes = codes_of_archs(ctx.attr.archs, "the archs attribute") or settings.codes,
        flags = (["-fgpu-rdc"] if ctx.attr.rdc else []) + host_flags(ctx.attr.host_copts) +
                ["-Xcuda-ptxas=" + option for option in ctx.attr.ptxasopts],
    )
    _require_gpucc(cuda, ACTION_NAMES.cpp_compile, "compile CUDA", "...")
    return cuda

def require_device_link(cuda):
    """Fails unless the toolchain's links do the device link that `rdc = True` needs."""
    _require_gpucc(cuda, ACTION_NAMES.cpp_link_executable, "link code with rdc = True", "..., link = True")

def _require_gpucc(cuda, action, task, arguments):
    tool = cc_common.get_tool_for_action(feature_configuration = cuda.features, action_name = action)
    if tool.rpartition("/")[2] in ("gpucc", "gpu++"):
        return
    if cc_common.is_enabled(feature_configuration = cuda.features, feature_name = WRAPPER_FEATURE):
        return
    fail("The C++ toolchain cannot {}: it runs {}, not gpucc. {}".format(task, tool, _REMEDY.format(arguments)))
