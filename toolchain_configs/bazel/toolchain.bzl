"""The targets of a complete C++ toolchain around gpucc."""

load("@rules_cc//cc:defs.bzl", "cc_toolchain")
load(":adoption.bzl", "GPU_TOOLS")
load(":config.bzl", "gpucc_toolchain_config")

def gpucc_cc_toolchain(name, gpucc, host_files, tool_paths, module_map, **config):
    """Declares the cc_toolchain NAME_cc, in a package that has the scripts of checks.bzl.

    Args:
      name: how the targets' names start.
      gpucc: the gpucc executable, a file in this package.
      host_files: the files of the host compiler. A change in one rebuilds everything.
      tool_paths: Bazel's tools other than the compiler, by name.
      module_map: the map of the compiler's own headers, for layering_check, or None.
      **config: the other attributes of gpucc_toolchain_config.
    """
    files, host = name + "_files", name + "_host_files"
    native.filegroup(name = host, srcs = host_files)
    native.filegroup(name = name + "_linker_files", srcs = [gpucc, host] + GPU_TOOLS)
    native.filegroup(name = name + "_compiler_files", srcs = [name + "_linker_files", "parse_header.sh"])
    native.filegroup(name = files, srcs = [name + "_compiler_files", "check_symbols.sh"])
    gpucc_toolchain_config(name = name + "_config", tool_paths = dict(tool_paths, gcc = gpucc), **config)
    cc_toolchain(
        name = name + "_cc",
        toolchain_config = name + "_config",
        all_files = files,
        ar_files = host,
        as_files = name + "_compiler_files",
        compiler_files = name + "_compiler_files",
        dwp_files = host,
        linker_files = name + "_linker_files",
        module_map = module_map,
        objcopy_files = host,
        strip_files = host,
        supports_header_parsing = True,
        supports_param_files = True,
    )
