"""The features through which a toolchain compiles CUDA, in gpucc's toolchain and in adopters'."""

load("@rules_cc//cc:action_names.bzl", "ACTION_NAMES")
load("@rules_cc//cc:cc_toolchain_config_lib.bzl", "env_entry", "env_set", "feature")
load("//bazel:settings.bzl", "cuda_flags")
load(":actions.bzl", "COMPILES", "LINKER_RUNS", "LINKS", "SOURCE_COMPILES", "flags_for")

# gpucc's rules put all their options in copts, to work under toolchains that lack these features.
# This one asks for gpucc, and tells the `cuda` feature not to repeat the options.
GPUCC_FEATURE = "gpucc_rules"

RULE_FEATURES = ["cuda", GPUCC_FEATURE]

# A toolchain enables a feature of this name to say that its compiler is gpucc under another name.
WRAPPER_FEATURE = "gpucc_wrapper"

# These need the host compiler to read the source or the header itself. The GPU rules turn them off.
HOST_ONLY_FEATURES = ["layering_check", "parse_headers"]
HOST_ONLY_FEATURES_OFF = ["-" + name for name in HOST_ONLY_FEATURES]

def cuda_features(settings):
    """Returns the `cuda` feature, which compiles a target's sources as CUDA, and its companion."""
    return [
        feature(
            name = "cuda",
            flag_sets = flags_for(SOURCE_COMPILES, cuda_flags(settings, settings.codes), unless = [GPUCC_FEATURE]),
        ),
        feature(name = GPUCC_FEATURE),
    ]

def environment_feature(host_compiler, gpu_compilers, settings, links = True):
    """Returns a feature that leaves gpucc nothing to look up behind Bazel's back.

    Args:
      host_compiler: the host compiler's path.
      gpu_compilers: a GpuCompilerInfo.
      settings: a CudaSettingsInfo.
      links: whether gpucc does the links.

    Returns:
      The feature.
    """
    variables = {
        "CUDA_PATH": settings.cuda_path,
        "GPUCC_CACHE": "0",
        "GPUCC_CONFIG": "/dev/null",
        "GPUCC_HOST_COMPILER": host_compiler,
        # Bazel counts each compile as one core, and has no way to be told otherwise.
        "GPUCC_JOBS": "1",
    } | {"GPUCC_" + name.upper().replace("-", "_"): value for name, value in gpu_compilers.settings.items()}

    # A program cannot find a downloaded runtime that gpucc adds by itself. A library's .so gets it
    # from the program, and any other link takes the static one unless it depends on the shared one.
    library = [ACTION_NAMES.cpp_link_nodeps_dynamic_library]
    runtimes = flags_for(library, ["--cudart=none"]) + flags_for([name for name in LINKS if name not in library], ["--cudart=static"])
    return feature(
        name = "gpucc_environment",
        enabled = True,
        flag_sets = runtimes if links and not settings.cuda_path.startswith("/") else [],
        env_sets = [env_set(
            actions = COMPILES + LINKER_RUNS,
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
