"""What TensorFlow's three repositories share."""

load("@rules_cc//cc:defs.bzl", "cc_library")
load("//toolchain_configs/bazel:cuda_features.bzl", "GPUCC_FEATURE", "HOST_ONLY_FEATURES_OFF")

def choose(setting, if_true, if_false):
    return select({setting: if_true, "//conditions:default": if_false})

def off_message(is_needed, product, variable):
    """Returns what a repository's targets fail with, or an empty string if they work."""
    return "" if is_needed else "{} is off. Run `gpucc configure`, or set --repo_env={}=1.".format(product, variable)

def require(is_needed, problem):
    """Stops the loading. Going on as if the back end were off would build a program without it."""
    if is_needed and problem:
        fail(problem)

def gpu_library(setting, implicit_deps, copts, linkopts, attrs):
    """Declares a cc_library that is plain C++ unless a back end is on.

    Args:
      setting: the config_setting that says so.
      implicit_deps: a target that checks the toolchain and has the headers.
      copts: the options that go before the user's.
      linkopts: likewise.
      attrs: the user's attributes.
    """
    own = {
        "copts": copts,
        "deps": choose(setting, [implicit_deps], []),
        "features": choose(setting, [GPUCC_FEATURE] + HOST_ONLY_FEATURES_OFF, []),
        "linkopts": linkopts,
        "tags": [] if "gpu" in (attrs.get("tags") or []) else ["gpu"],
    }
    cc_library(**(attrs | {name: value + (attrs.get(name) or []) for name, value in own.items()}))
