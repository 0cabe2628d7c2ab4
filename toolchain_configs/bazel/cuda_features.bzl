"""The features through which a toolchain compiles CUDA, in gpucc's toolchain and in adopters'."""

load("@local_cuda//:defs.bzl", "cuda_path")
load("@rules_cc//cc:action_names.bzl", "ACTION_NAMES")
load("@rules_cc//cc:cc_toolchain_config_lib.bzl", "env_entry", "env_set", "feature")
load("//bazel:settings.bzl", "cuda_flags")
load(":actions.bzl", "COMPILES", "LINKS", "flags_for")

# gpucc's rules put all their options in copts, to work under toolchains that lack these features.
# This one asks for gpucc, and tells the `cuda` feature not to repeat the options.
GPUCC_FEATURE = "gpucc_rules"

RULE_FEATURES = ["cuda", GPUCC_FEATURE]

# A toolchain enables a feature of this name to say that its compiler is gpucc under another name.
WRAPPER_FEATURE = "gpucc_wrapper"

SOURCE_COMPILES = [ACTION_NAMES.c_compile, ACTION_NAMES.cpp_compile]

def cuda_features(settings):
    """Returns the `cuda` feature, which compiles a target's sources as CUDA, and its companion."""
    return [
        feature(
            name = "cuda",
            flag_sets = flags_for(SOURCE_COMPILES, cuda_flags(settings, settings.codes), unless = [GPUCC_FEATURE]),
        ),
        feature(name = GPUCC_FEATURE),
    ]

def environment_feature(host_compiler, gpu_compilers):
    """Returns a feature that leaves gpucc nothing to look up behind Bazel's back.

    Args:
      host_compiler: the host compiler's absolute path.
      gpu_compilers: a GpuCompilerInfo.
    """
    variables = {
        "CUDA_PATH": cuda_path,
        "GPUCC_CACHE": "0",
        "GPUCC_CONFIG": "/dev/null",
        "GPUCC_HOST_COMPILER": host_compiler,
        # Bazel counts each compile as one core, and has no way to be told otherwise.
        "GPUCC_JOBS": "1",
    } | {"GPUCC_" + name.upper().replace("-", "_"): value for name, value in gpu_compilers.settings.items()}
    return feature(
        name = "gpucc_environment",
        enabled = True,
        env_sets = [env_set(
            actions = COMPILES + LINKS,
            env_entries = [env_entry(name, value.replace("%", "%%")) for name, value in variables.items()],
        )],
    )

def cu_sources_feature(settings):
    """Returns a feature that applies the command line's settings to .cu files in plain cc_* rules.

    A toolchain cannot tell sources apart by suffix, so every C++ compile gets these flags.

    Args:
      settings: a CudaSettingsInfo.
    """
    archs = ["--gpucc-archs=" + ",".join([code.name for code in settings.codes])] if settings.codes else []
    return feature(
        name = "cuda_settings_in_cc_rules",
        enabled = True,
        flag_sets = flags_for([ACTION_NAMES.cpp_compile], settings.driver_flags + archs, unless = ["cuda"]),
    )
