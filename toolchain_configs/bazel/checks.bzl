"""The features that check a build and add nothing to it, under the names that rules_cc gives them."""

load("@rules_cc//cc:action_names.bzl", "ACTION_NAMES")
load("@rules_cc//cc:cc_toolchain_config_lib.bzl", "action_config", "env_entry", "env_set", "feature", "flag_group", "flag_set", "tool", "with_feature_set")
load(":actions.bzl", "SOURCE_COMPILES", "flags_for", "flags_with")

_PARSE = ACTION_NAMES.cpp_header_parsing
_VALIDATE = "validate-static-library"

def _layering_features():
    actions = SOURCE_COMPILES + [_PARSE, ACTION_NAMES.cpp_module_compile]

    # Without -fno-cxx-modules, C++20 would make clang import the modules that the maps describe.
    own_module = ["-fmodule-name=%{module_name}", "-fmodule-map-file=%{module_map_file}", "-Xclang", "-fno-cxx-modules"]
    return [
        feature(name = "module_maps", enabled = True),
        feature(name = "use_module_maps", flag_sets = flags_with("module_map_file", actions, own_module)),
        feature(
            name = "layering_check",
            implies = ["use_module_maps"],
            flag_sets = flags_for(actions, ["-fmodules-strict-decluse", "-Wprivate-header"]) +
                        flags_with("dependent_module_map_files", actions, ["-fmodule-map-file=%{dependent_module_map_files}"], each = True),
        ),
    ]

def _header_language(flag, condition):
    return flag_set(flag_groups = [flag_group(flags = [flag, "-fsyntax-only"])], with_features = [condition])

def check_features(compiler):
    """Returns the features for "clang" or "gcc". Only clang can check layering."""
    return (_layering_features() if compiler == "clang" else []) + [
        feature(name = "parse_headers", env_sets = [env_set([_PARSE], [env_entry("STAMP", "%{output_file}")])]),
        feature(name = "parse_headers_as_c"),
        feature(name = "symbol_check", implies = [_VALIDATE]),
    ]

def check_action_configs():
    """Returns the actions of those features. Their scripts are in the toolchain's package."""
    return [
        action_config(
            _PARSE,
            tools = [tool(path = "parse_header.sh")],
            flag_sets = [
                _header_language("-xc++-header", with_feature_set(not_features = ["parse_headers_as_c"])),
                _header_language("-xc-header", with_feature_set(features = ["parse_headers_as_c"])),
            ],
            implies = ["user_compile_flags", "sysroot", "unfiltered_compile_flags", "compiler_input_flags", "compiler_output_flags"],
        ),
        action_config(_VALIDATE, tools = [tool(path = "check_symbols.sh")]),
    ]
