"""gpucc as a toolchain of bazel-contrib's rules_cuda.

It is the toolchain that those rules would use otherwise, with gpucc as a launcher before its nvcc.
Their rules, flags and features therefore keep their meaning, and nothing of theirs is loaded here.
"""

load("@rules_cc//cc:action_names.bzl", "ACTION_NAMES")
load("@rules_cc//cc:defs.bzl", "cc_common")
load("@rules_cc//cc:find_cc_toolchain.bzl", "find_cc_toolchain")
load("//bazel/private/rules:toolchain.bzl", "CC_TOOLCHAINS", "TOOLCHAIN_ATTRS")
load(":flags.bzl", "FlagInfo")
load(":quoting.bzl", "quote")

_UNWRAPPED = "//bazel/private:unwrapped"

_without_gpucc = transition(implementation = lambda _settings, _attrs: {_UNWRAPPED: True}, inputs = [], outputs = [_UNWRAPPED])

def resolved_toolchain_rule(toolchain_type):
    """Makes a rule that provides whatever toolchain of that type Bazel chooses."""
    return rule(implementation = _resolved_toolchain_impl, toolchains = [toolchain_type], attrs = {"type": attr.string(default = toolchain_type)})

def _resolved_toolchain_impl(ctx):
    return [ctx.toolchains[ctx.attr.type]]

def _variables(ctx):
    """Those rules give an action only PATH. If the host compiler is gpucc, it needs its own as well."""
    toolchain = find_cc_toolchain(ctx)
    features = cc_common.configure_features(ctx = ctx, cc_toolchain = toolchain)
    of_host = cc_common.get_environment_variables(
        action_name = ACTION_NAMES.cpp_compile,
        feature_configuration = features,
        variables = cc_common.create_compile_variables(feature_configuration = features, cc_toolchain = toolchain),
    )
    cache_dir = ctx.attr._cache_dir[FlagInfo].value
    return {name: value for name, value in of_host.items() if name == "GPUCC_HOST_COMPILER"} | {
        "GPUCC_CACHE": "1" if cache_dir else "0",
        "GPUCC_CACHE_DIR": cache_dir,
        "GPUCC_CONFIG": "/dev/null",
        "GPUCC_JOBS": "1",
        "PWD": "/proc/self/cwd",
    }

def _contrib_toolchain_impl(ctx):
    theirs = ctx.attr.wraps[0][platform_common.ToolchainInfo]
    words = ["{}={}".format(name, value) for name, value in _variables(ctx).items()] + [ctx.file._gpucc.path, theirs.compiler_executable]
    launcher = ctx.actions.declare_file(ctx.label.name + ".sh")
    ctx.actions.write(launcher, '#!/bin/sh\nexec /usr/bin/env {} "$@"\n'.format(" ".join([quote(word) for word in words])), is_executable = True)
    fields = {name: getattr(theirs, name) for name in dir(theirs) if name not in ("to_json", "to_proto")}
    if not theirs.compiler_executable.endswith("/dummy/nvcc"):  # Their stand-in for a missing toolkit.
        fields.update(compiler_executable = launcher.path, all_files = depset([launcher, ctx.file._gpucc], transitive = [theirs.all_files]))
    return [platform_common.ToolchainInfo(**fields)]

contrib_toolchain = rule(
    implementation = _contrib_toolchain_impl,
    attrs = TOOLCHAIN_ATTRS | {
        "wraps": attr.label(mandatory = True, cfg = _without_gpucc, doc = "A target of resolved_toolchain_rule."),
        "_allowlist_function_transition": attr.label(default = "@bazel_tools//tools/allowlists/function_transition_allowlist"),
        "_cache_dir": attr.label(default = Label("//bazel:cache_dir")),
        "_gpucc": attr.label(default = Label("@gpucc_toolchain//:bin/gpucc"), allow_single_file = True),
    },
    fragments = ["cpp"],
    toolchains = CC_TOOLCHAINS,
)
