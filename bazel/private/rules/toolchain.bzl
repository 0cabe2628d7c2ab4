"""The check that the C++ toolchain can build a GPU language."""

load("@rules_cc//cc:action_names.bzl", "ACTION_NAMES")
load("@rules_cc//cc:defs.bzl", "cc_common")
load("@rules_cc//cc:find_cc_toolchain.bzl", "find_cc_toolchain")
load("//toolchain_configs/bazel:cuda_features.bzl", "HOST_ONLY_FEATURES", "WRAPPER_FEATURE")

TOOLCHAIN_ATTRS = {"_cc_toolchain": attr.label(default = Label("@bazel_tools//tools/cpp:current_cc_toolchain"))}

CC_TOOLCHAINS = ["@bazel_tools//tools/cpp:toolchain_type"]

_REMEDY = """Do one of these:
  - put gpucc on PATH, and its bazel_dep before that of rules_cc
  - register_toolchains("@gpucc_toolchain//:all"), and on Bazel 6 also pass \
--incompatible_enable_cc_toolchain_resolution
  - add cuda_toolchain_config({}) from @gpucc//bazel:toolchain.bzl to your own toolchain"""

def configure_toolchain(ctx, language, compiler, features):
    """Sets up the C++ toolchain for a compile, and fails if there can be none.

    Args:
      ctx: the context of a rule that has TOOLCHAIN_ATTRS.
      language: the language's name.
      compiler: its GpuCompilerInfo.
      features: the features to ask for.

    Returns:
      A struct of the `toolchain` and its `features`.
    """
    if compiler.problem:
        fail(compiler.problem)
    toolchain = find_cc_toolchain(ctx)
    features = cc_common.configure_features(
        ctx = ctx,
        cc_toolchain = toolchain,
        requested_features = ctx.features + features,
        unsupported_features = ctx.disabled_features,
    )

    is_relocatable = getattr(ctx.attr, "rdc", False)
    for name in HOST_ONLY_FEATURES + (["thin_lto"] if is_relocatable else []):
        if name in ctx.features and cc_common.is_enabled(feature_configuration = features, feature_name = name):
            # buildifier: disable=print
            print('{}: {name} cannot apply to {} sources, and is off here. features = ["-{name}"] hides this.'.format(
                str(ctx.label).removesuffix(".gpu_options"),
                ("relocatable " if name == "thin_lto" else "") + language,
                name = name,
            ))

    # Bazel's auto-configuration learns only of the host compiler's and the CUDA toolkit's headers.
    other_way = "" if compiler.include_dirs else "\n  - pass --repo_env=CC=gpucc"
    _require_gpucc(features, ACTION_NAMES.cpp_compile, "compile " + language, _REMEDY.format("...") + other_way)
    known = [folder.rstrip("/") + "/" for folder in toolchain.built_in_include_directories]
    unknown = [folder for folder in compiler.include_dirs if not (folder + "/").startswith(tuple(known))]
    if unknown:
        fail("The C++ toolchain cannot compile {}: its cxx_builtin_include_directories lack {}. {}".format(
            language,
            ", ".join(unknown),
            _REMEDY.format("..."),
        ))
    return struct(toolchain = toolchain, features = features)

def require_device_link(features, subject):
    """Fails unless the toolchain's links do the device link that the subject needs."""
    _require_gpucc(features, ACTION_NAMES.cpp_link_executable, "link " + subject, _REMEDY.format("..., link = True"))

def _require_gpucc(features, action, task, remedy):
    tool = cc_common.get_tool_for_action(feature_configuration = features, action_name = action)
    if tool.rpartition("/")[2] in ("gpucc", "gpu++"):
        return
    if cc_common.is_enabled(feature_configuration = features, feature_name = WRAPPER_FEATURE):
        return
    fail("The C++ toolchain cannot {}: it runs {}, not gpucc. {}".format(task, tool, remedy))
