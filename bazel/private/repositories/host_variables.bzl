"""The variables that configure rules_cc's toolchain, which mean the same to gpucc's."""

load(":variables.bzl", "variable")

_FLAG_DEFAULTS = {
    "conlyopts": "",
    "copts": "",
    "cxxopts": "-std=c++17",
    # BUILD files rely on libm. gpucc adds the C++ library by itself.
    "linklibs": "-Wl,--push-state,--as-needed:-lm:-Wl,--pop-state",
    "linkopts": "",
}

_NAMES = {
    "ABI_LIBC_VERSION": "abi_libc_version",
    "ABI_VERSION": "abi_version",
    "BAZEL_COMPILER": "compiler",
    "BAZEL_HOST_SYSTEM": "host_system_name",
    "BAZEL_TARGET_CPU": "target_cpu",
    "BAZEL_TARGET_LIBC": "target_libc",
    "BAZEL_TARGET_SYSTEM": "target_system_name",
    "CC_TOOLCHAIN_NAME": "toolchain_identifier",
}

_TOOLS = {"AR": "ar", "BAZEL_LLVM_COV": "llvm-cov", "BAZEL_LLVM_PROFDATA": "llvm-profdata", "GCOV": "gcov"}

_COVERAGE = "BAZEL_USE_LLVM_NATIVE_COVERAGE"

HOST_VARIABLES = ["BAZEL_" + name.upper() for name in _FLAG_DEFAULTS] + _NAMES.keys() + _TOOLS.keys() + [_COVERAGE, "CPLUS_INCLUDE_PATH"]

def _words(text):
    """Splits at colons. %: stands for a colon and %% for a percent sign. rules_cc needs \\" for a quote."""
    words = text.replace('\\"', '"').replace("%%", "\001").replace("%:", "\002").split(":")
    return [word.replace("\001", "%").replace("\002", ":") for word in words if word]

def read_host_variables(repository_ctx, is_cross):
    """Reads them. They describe this machine's compiler, so a cross compiler gets the defaults.

    Args:
      repository_ctx: the context of a rule with HOST_VARIABLES in its `environ`.
      is_cross: whether the compiler is for another processor.

    Returns:
      Attributes for gpucc_toolchain_config, and the tools that were named.
    """
    given = {} if is_cross else {name: variable(repository_ctx, name) for name in repository_ctx.os.environ if name in HOST_VARIABLES}
    config = {name: _words(given.get("BAZEL_" + name.upper(), default)) for name, default in _FLAG_DEFAULTS.items()}
    config["cxxopts"] += ["-I" + folder for folder in given.get("CPLUS_INCLUDE_PATH", "").split(":") if folder]
    config["llvm_coverage"] = given.get(_COVERAGE) == "1"
    config["names"] = {argument: given[name] for name, argument in _NAMES.items() if given.get(name)}
    return config, {tool: given[name] for name, tool in _TOOLS.items() if given.get(name)}
