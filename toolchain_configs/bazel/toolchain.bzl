"""The targets of a complete C++ toolchain around gpucc."""

load("@rules_cc//cc:defs.bzl", "cc_toolchain")
load(":adoption.bzl", "GPU_TOOLS")
load(":config.bzl", "gpucc_toolchain_config")

def gpucc_cc_toolchain(name, gpucc, host_files, cpu, tool_paths, **config):
    """Declares a toolchain that builds for the Linux machine it runs on.

    Args:
      name: the name of the `toolchain` target.
      gpucc: the gpucc executable, a file in this package.
      host_files: the programs of the host compiler. A change in one rebuilds everything.
      cpu: a name from @platforms//cpu.
      tool_paths: Bazel's tools other than the compiler, by name.
      **config: the other attributes of gpucc_toolchain_config.
    """
    files, host = name + "_files", name + "_host_files"
    native.filegroup(name = host, srcs = host_files)
    native.filegroup(name = files, srcs = [gpucc, host] + GPU_TOOLS)
    gpucc_toolchain_config(name = name + "_config", cpu = cpu, tool_paths = dict(tool_paths, gcc = gpucc), **config)
    cc_toolchain(
        name = name + "_cc",
        toolchain_config = name + "_config",
        all_files = files,
        ar_files = host,
        as_files = files,
        compiler_files = files,
        dwp_files = host,
        linker_files = files,
        objcopy_files = host,
        strip_files = host,
        supports_param_files = True,
    )
    constraints = [Label("@platforms//os:linux"), Label("@platforms//cpu:" + cpu)]
    native.toolchain(
        name = name,
        exec_compatible_with = constraints,
        target_compatible_with = constraints,
        toolchain = name + "_cc",
        toolchain_type = Label("@bazel_tools//tools/cpp:toolchain_type"),
    )
