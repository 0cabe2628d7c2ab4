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

SOURCE_COMPILES = [ACTION_NAMES.c_compile, ACTION_NAMES.cpp_compile]

# With ThinLTO, the linker first runs to write an index, and each object is then compiled by itself.
LTO_BACKEND = [ACTION_NAMES.lto_backend]
LTO_INDEXES = [
    ACTION_NAMES.lto_index_for_dynamic_library,
    ACTION_NAMES.lto_index_for_executable,
    ACTION_NAMES.lto_index_for_nodeps_dynamic_library,
]

LINKER_RUNS = LINKS + LTO_INDEXES

def flags_with(variable, actions, flags, each = False):
    """Gives flags that name one of Bazel's variables, as %{NAME}, to those of the actions that have it.

    Args:
      variable: its name.
      actions: the actions' names.
      flags: the flags.
      each: whether the variable is a list, for each element of which they are repeated.

    Returns:
      A list of flag sets.
    """
    group = flag_group(flags = flags, expand_if_available = variable, iterate_over = variable if each else None)
    return [flag_set(actions = actions, flag_groups = [group])]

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
