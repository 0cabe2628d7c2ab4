"""Groups of C++ actions, and a short way to give them flags."""

load("@rules_cc//cc:action_names.bzl", "ACTION_NAMES")
load("@rules_cc//cc:cc_toolchain_config_lib.bzl", "flag_group", "flag_set", "with_feature_set")

CXX_COMPILES = [
    ACTION_NAMES.cpp_compile,
    ACTION_NAMES.cpp_header_parsing,
    ACTION_NAMES.cpp_module_codegen,
    ACTION_NAMES.cpp_module_compile,
    ACTION_NAMES.linkstamp_compile,
]

COMPILES = CXX_COMPILES + [
    ACTION_NAMES.assemble,
    ACTION_NAMES.c_compile,
    ACTION_NAMES.preprocess_assemble,
]

LINKS = [
    ACTION_NAMES.cpp_link_dynamic_library,
    ACTION_NAMES.cpp_link_executable,
    ACTION_NAMES.cpp_link_nodeps_dynamic_library,
]

def flags_for(actions, flags, when = [], unless = []):
    """Gives flags to actions.

    Args:
      actions: the actions' names.
      flags: the flags, taken literally.
      when: features that must all be on.
      unless: features that must all be off.

    Returns:
      A list of flag sets, empty if there are no flags.
    """
    if not flags:
        return []
    return [flag_set(
        actions = actions,
        flag_groups = [flag_group(flags = [flag.replace("%", "%%") for flag in flags])],
        with_features = [with_feature_set(features = when, not_features = unless)] if when or unless else [],
    )]
