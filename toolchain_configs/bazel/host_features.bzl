"""The toolchain's features for C and C++. Bazel adds its usual ones: PIC, coverage, fission and so on."""

load("@rules_cc//cc:cc_toolchain_config_lib.bzl", "feature")
load(":actions.bzl", "COMPILES", "CXX_COMPILES", "LINKS", "flags_for")

_SANITIZERS = {"asan": "address", "tsan": "thread", "ubsan": "undefined"}

_NO_TIMESTAMPS = ["-Wno-builtin-macro-redefined"] + [
    '-D{}="redacted"'.format(name)
    for name in ["__DATE__", "__TIME__", "__TIMESTAMP__"]
]

def _compile_flags(path_flags):
    always = ["-U_FORTIFY_SOURCE", "-fstack-protector", "-Wall", "-fno-omit-frame-pointer"]
    optimized = ["-g0", "-O2", "-D_FORTIFY_SOURCE=1", "-DNDEBUG", "-ffunction-sections", "-fdata-sections"]
    return (flags_for(COMPILES, always + path_flags + _NO_TIMESTAMPS) +
            flags_for(COMPILES, ["-g"], when = ["dbg"]) +
            flags_for(COMPILES, optimized, when = ["opt"]) +
            flags_for(CXX_COMPILES, ["-std=c++17"]))

def _link_flags(linker, linker_path):
    choice = ["-fuse-ld=" + linker, "-B" + linker_path.rpartition("/")[0]] if linker else []

    # A library's .so does not name those it depends on, so the program must keep them all.
    return (flags_for(LINKS, choice + ["-Wl,--no-as-needed", "-Wl,-z,relro,-z,now"]) +
            flags_for(LINKS, ["-Wl,--gc-sections"], when = ["opt"]))

def _sanitizer(name, kind):
    flags = ["-fsanitize=" + kind]
    return feature(
        name = name,
        flag_sets = flags_for(COMPILES, flags + ["-fno-sanitize-recover=all", "-U_FORTIFY_SOURCE"]) +
                    flags_for(LINKS, flags),
    )

def host_features(path_flags, linker, linker_path):
    """Returns the features.

    Args:
      path_flags: the host compiler's flags that keep it from resolving links in header paths.
      linker: the name of a linker that has --start-lib, or "" for the host compiler's default.
      linker_path: where that linker is.
    """
    return [
        feature(name = "dbg"),
        feature(name = "fastbuild"),
        feature(name = "opt"),
        feature(name = "supports_pic", enabled = True),
        feature(name = "supports_dynamic_linker", enabled = True),
        feature(name = "supports_start_end_lib", enabled = bool(linker)),
        feature(name = "archive_param_file", enabled = True),
        feature(name = "compiler_param_file"),
        feature(name = "gcc_quoting_for_param_files", enabled = True),
        # Bazel puts the feature of this name ahead of those it adds. The link flags belong there
        # too: before the libraries, and before the user's own.
        feature(
            name = "default_compile_flags",
            enabled = True,
            flag_sets = _compile_flags(path_flags) + _link_flags(linker, linker_path),
        ),
        # BUILD files rely on libm, which Bazel's own toolchain links. This comes after the libraries.
        feature(
            name = "default_link_libs",
            enabled = True,
            flag_sets = flags_for(LINKS, ["-Wl,--push-state,--as-needed", "-lm", "-Wl,--pop-state"]),
        ),
        feature(
            name = "treat_warnings_as_errors",
            flag_sets = flags_for(COMPILES, ["-Werror"]) + flags_for(LINKS, ["-Wl,--fatal-warnings"]),
        ),
    ] + [_sanitizer(name, kind) for name, kind in _SANITIZERS.items()]
