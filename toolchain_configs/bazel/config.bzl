"""The configuration of a cc_toolchain that compiles and links with gpucc."""

load("@rules_cc//cc:cc_toolchain_config_lib.bzl", "feature", "tool_path")
load("@rules_cc//cc:defs.bzl", "CcToolchainConfigInfo", "cc_common")
load("//bazel:settings.bzl", "CudaSettingsInfo", "GpuCompilerInfo")
load(":actions.bzl", "LTO_BACKEND", "flags_for")
load(":checks.bzl", "check_action_configs", "check_features")
load(":cuda_features.bzl", "cu_sources_feature", "cuda_features", "environment_feature")
load(":host_features.bzl", "host_features")

def _lto_backend_feature(host_compiler):
    """Bazel gives ThinLTO's compiles none of a toolchain's variables, so they get options instead."""
    flags = ["--gpucc-host-compiler=" + host_compiler, "--gpucc-cache=0"]
    return feature(name = "gpucc_lto_backend", enabled = True, flag_sets = flags_for(LTO_BACKEND, flags))

def _gpucc_toolchain_config_impl(ctx):
    def for_actions(path):
        return path if not path or path.startswith("/") else ctx.label.workspace_root + "/" + path

    settings = ctx.attr._settings[CudaSettingsInfo]
    gpu_compilers = ctx.attr._gpu_compilers[GpuCompilerInfo]
    search_flags = [flag + for_actions(folder) for flag, folder in [("-B", ctx.attr.linker_dir), ("-L", ctx.attr.linker_scripts)] if folder]
    host_compiler = for_actions(ctx.attr.host_compiler)
    names = {
        "abi_libc_version": "local",
        "abi_version": "local",
        "compiler": ctx.attr.compiler,
        "host_system_name": "local",
        "target_cpu": {"x86_64": "k8"}.get(ctx.attr.cpu, ctx.attr.cpu),
        "target_libc": "local",
        "target_system_name": "local",
        "toolchain_identifier": "gpucc",
    }
    return cc_common.create_cc_toolchain_config_info(
        ctx = ctx,
        action_configs = check_action_configs(),
        builtin_sysroot = for_actions(ctx.attr.sysroot) or None,
        cxx_builtin_include_directories = depset([for_actions(folder) for folder in ctx.attr.include_dirs] + gpu_compilers.include_dirs).to_list(),
        tool_paths = [tool_path(name, path) for name, path in ctx.attr.tool_paths.items()],
        features = host_features(ctx.attr, search_flags) +
                   check_features(ctx.attr.compiler) +
                   cuda_features(settings) +
                   [cu_sources_feature(settings), environment_feature(host_compiler, gpu_compilers, settings), _lto_backend_feature(host_compiler)],
        **(names | ctx.attr.names)
    )

gpucc_toolchain_config = rule(
    implementation = _gpucc_toolchain_config_impl,
    doc = "Each path is absolute, or relative to the root of this target's repository.",
    attrs = {
        "compiler": attr.string(mandatory = True, values = ["clang", "gcc"], doc = "The host compiler's kind."),
        "conlyopts": attr.string_list(doc = "Flags for C compiles."),
        "copts": attr.string_list(doc = "Flags for all compiles."),
        "cpu": attr.string(mandatory = True, doc = "A name from @platforms//cpu."),
        "cxxopts": attr.string_list(doc = "Flags for C++ compiles."),
        "driver_flags": attr.string_list(doc = "Flags that choose the target, and keep links in paths unresolved."),
        "host_compiler": attr.string(mandatory = True, doc = "The host compiler's path."),
        "include_dirs": attr.string_list(doc = "The folders that gpucc searches unasked."),
        "linker": attr.string(doc = "A value for -fuse-ld= that has --start-lib, or empty."),
        "linker_dir": attr.string(doc = "Where that linker is, or empty if the compiler knows."),
        "linker_scripts": attr.string(doc = "A folder of scripts that replace the sysroot's, or empty."),
        "linklibs": attr.string_list(doc = "Flags for links, after the libraries."),
        "linkopts": attr.string_list(doc = "Flags for links, before the libraries."),
        "llvm_coverage": attr.bool(doc = "Whether coverage is in LLVM's own format."),
        "names": attr.string_dict(doc = "What the toolchain calls itself, as create_cc_toolchain_config_info takes it."),
        "sysroot": attr.string(doc = "The folder of the target's headers and libraries, or empty."),
        "tool_paths": attr.string_dict(mandatory = True, doc = "Bazel's tools by name. `gcc` is gpucc."),
        "_gpu_compilers": attr.label(default = Label("//bazel/private:gpu_compilers")),
        "_settings": attr.label(default = Label("@rules_cuda//cuda:settings")),
    },
    provides = [CcToolchainConfigInfo],
)
