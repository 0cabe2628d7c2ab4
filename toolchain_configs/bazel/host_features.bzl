"""The toolchain's features for C and C++. Bazel adds its usual ones: PIC, coverage, FDO and so on.

Names and effects are those of rules_cc's toolchain.
"""

load("@rules_cc//cc:action_names.bzl", "ACTION_NAMES")
load("@rules_cc//cc:cc_toolchain_config_lib.bzl", "feature")
load(":actions.bzl", "COMPILES", "CXX_COMPILES", "LINKER_RUNS", "LINKS", "LTO_BACKEND", "LTO_INDEXES", "SOURCE_COMPILES", "flags_for", "flags_with")

_SANITIZERS = {
    "asan": ["-fsanitize=address", "-fno-common"],
    "lsan": ["-fsanitize=leak", "-fno-common"],
    "tsan": ["-fsanitize=thread"],
    "ubsan": ["-fsanitize=undefined"],
}

_NO_TIMESTAMPS = ["-Wno-builtin-macro-redefined"] + [
    '-D{}="redacted"'.format(name)
    for name in ["__DATE__", "__TIME__", "__TIMESTAMP__"]
]

# These have no flags. Bazel acts on a feature only if the toolchain has it.
_SWITCHES = {
    "archive_param_file": True,
    "compiler_param_file": False,
    "dbg": False,
    "fastbuild": False,
    "gcc_quoting_for_param_files": True,
    "no_dotd_file": False,
    "no_use_lto_indexing_bitcode_file": False,
    "opt": False,
    "prefer_pic_for_opt_binaries": False,
    "skip_virtual_includes": False,
    "static_link_cpp_runtimes": False,
    "supports_dynamic_linker": True,
    "supports_pic": True,
    "use_lto_native_object_directory": False,
}

_CODE_GENERATION = COMPILES + LTO_BACKEND

def _compile_flags(host):
    warnings = ["-Wall", "-Wunused-but-set-parameter", "-Wno-free-nonheap-object"]
    if host.compiler == "clang":
        warnings += ["-Wthread-safety", "-Wself-assign"]
    return (flags_for(_CODE_GENERATION, host.driver_flags + ["-fstack-protector", "-fno-omit-frame-pointer"]) +
            flags_for(COMPILES, ["-U_FORTIFY_SOURCE"] + warnings + _NO_TIMESTAMPS) +
            flags_for(_CODE_GENERATION, ["-g"], when = ["dbg"]) +
            flags_for(_CODE_GENERATION, ["-g0", "-O2", "-ffunction-sections", "-fdata-sections"], when = ["opt"]) +
            flags_for(COMPILES, ["-D_FORTIFY_SOURCE=1", "-DNDEBUG"], when = ["opt"]) +
            flags_for(_CODE_GENERATION, host.copts) +
            flags_for([ACTION_NAMES.c_compile], host.conlyopts) +
            flags_for(CXX_COMPILES + LTO_BACKEND, host.cxxopts))

def _link_flags(host, search_flags):
    choice = (["-fuse-ld=" + host.linker] if host.linker else []) + search_flags

    # A library's .so does not name those it depends on, so the program must keep them all.
    return (flags_for(LINKER_RUNS, host.driver_flags + choice + ["-Wl,--no-as-needed", "-Wl,-z,relro,-z,now"] + host.linkopts) +
            flags_for(LINKER_RUNS, ["-Wl,--gc-sections"], when = ["opt"]))

def _sanitizer(name, flags):
    return feature(
        name = name,
        flag_sets = flags_for(COMPILES, flags + ["-fno-sanitize-recover=all", "-U_FORTIFY_SOURCE"]) +
                    flags_for(LINKER_RUNS, flags[:1]),
    )

def _thin_lto():
    def plugin(variable, option):
        return flags_with(variable, LTO_INDEXES, ["-Wl,-plugin-opt,%s%%{%s}" % (option, variable)])

    backend = ["-c", "-fthinlto-index=%{thinlto_index}", "-o", "%{thinlto_output_object_file}", "-x", "ir", "%{thinlto_input_bitcode_file}"]
    return feature(
        name = "thin_lto",
        flag_sets = flags_for(SOURCE_COMPILES + LINKER_RUNS, ["-flto=thin"]) +
                    flags_with("lto_indexing_bitcode_file", SOURCE_COMPILES, ["-Xclang", "-fthin-link-bitcode=%{lto_indexing_bitcode_file}"]) +
                    flags_for([ACTION_NAMES.linkstamp_compile], ["-DBUILD_LTO_TYPE=thin"]) +
                    plugin("thinlto_optional_params_file", "thinlto-index-only") +
                    flags_for(LTO_INDEXES, ["-Wl,-plugin-opt,thinlto-emit-imports-files"]) +
                    plugin("thinlto_prefix_replace", "thinlto-prefix-replace=") +
                    plugin("thinlto_object_suffix_replace", "thinlto-object-suffix-replace=") +
                    plugin("thinlto_merged_object_file", "obj-path=") +
                    flags_with("thinlto_index", LTO_BACKEND, backend),
    )

def _side_file_features(host):
    libraries = [ACTION_NAMES.cpp_link_dynamic_library, ACTION_NAMES.cpp_link_nodeps_dynamic_library]
    return [
        feature(
            name = "per_object_debug_info",
            enabled = True,
            flag_sets = flags_with("per_object_debug_info_file", _CODE_GENERATION, ["-gsplit-dwarf", "-g"]),
        ),
        feature(
            name = "generate_linkmap",
            flag_sets = flags_with("output_execpath", [ACTION_NAMES.cpp_link_executable], ["-Wl,-Map=%{output_execpath}.map"]),
        ),
        feature(
            name = "serialized_diagnostics_file",
            flag_sets = flags_with("serialized_diagnostics_file", COMPILES, ["--serialize-diagnostics", "%{serialized_diagnostics_file}"]),
        ),
        feature(name = "trace", flag_sets = flags_for(SOURCE_COMPILES, ["-ftime-trace"] if host.compiler == "clang" else [])),
        feature(name = "set_soname", flag_sets = flags_with("runtime_solib_name", libraries, ["-Wl,-soname,%{runtime_solib_name}"])),
    ]

def _llvm_coverage():
    return feature(
        name = "coverage",
        provides = ["profile"],
        flag_sets = flags_for(SOURCE_COMPILES + LINKER_RUNS, ["-fprofile-instr-generate"]) + flags_for(SOURCE_COMPILES, ["-fcoverage-mapping"]),
    )

def host_features(host, search_flags):
    """Returns the features.

    Args:
      host: the attributes of a gpucc_toolchain_config.
      search_flags: where links look for the linker and for libraries.
    """
    return [feature(name = name, enabled = enabled) for name, enabled in _SWITCHES.items()] + [
        feature(name = "supports_start_end_lib", enabled = bool(host.linker)),
        # Bazel puts the feature of this name ahead of those it adds. The link flags belong there
        # too: before the libraries, and before the user's own.
        feature(name = "default_compile_flags", enabled = True, flag_sets = _compile_flags(host) + _link_flags(host, search_flags)),
        feature(name = "default_link_libs", enabled = True, flag_sets = flags_for(LINKER_RUNS, host.linklibs)),
        feature(
            name = "external_include_paths",
            flag_sets = flags_with("external_include_paths", COMPILES, ["-isystem", "%{external_include_paths}"], each = True),
        ),
        feature(
            name = "treat_warnings_as_errors",
            flag_sets = flags_for(COMPILES, ["-Werror"]) + flags_for(LINKS, ["-Wl,--fatal-warnings"]),
        ),
        _thin_lto(),
    ] + _side_file_features(host) + [_sanitizer(name, flags) for name, flags in _SANITIZERS.items()] + (
        [_llvm_coverage()] if host.llvm_coverage else []
    )
