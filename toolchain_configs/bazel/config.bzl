"""The configuration of a cc_toolchain that compiles and links with gpucc."""

load("@rules_cc//cc:cc_toolchain_config_lib.bzl", "tool_path")
load("@rules_cc//cc:defs.bzl", "CcToolchainConfigInfo", "cc_common")
load("//bazel:settings.bzl", "CudaSettingsInfo", "GpuCompilerInfo")
load(":cuda_features.bzl", "cu_sources_feature", "cuda_features", "environment_feature")
load(":host_features.bzl", "host_features")

def _gpucc_toolchain_config_impl(ctx):
    settings = ctx.attr._settings[CudaSettingsInfo]
    gpu_compilers = ctx.attr._gpu_compilers[GpuCompilerInfo]
    return cc_common.create_cc_toolchain_config_info(
        ctx = ctx,
        toolchain_identifier = "gpucc",
        compiler = ctx.attr.compiler,
        target_cpu = {"x86_64": "k8"}.get(ctx.attr.cpu, ctx.attr.cpu),
        target_system_name = "local",
        target_libc = "local",
        host_system_name = "local",
        abi_version = "local",
        abi_libc_version = "local",
        cxx_builtin_include_directories = depset(ctx.attr.include_dirs + gpu_compilers.include_dirs).to_list(),
        tool_paths = [tool_path(name, path) for name, path in ctx.attr.tool_paths.items()],
        features = host_features(ctx.attr.path_flags, ctx.attr.linker, ctx.attr.tool_paths["ld"]) +
                   cuda_features(settings) +
                   [cu_sources_feature(settings), environment_feature(ctx.attr.host_compiler, gpu_compilers)],
    )

gpucc_toolchain_config = rule(
    implementation = _gpucc_toolchain_config_impl,
    attrs = {
        "compiler": attr.string(mandatory = True, values = ["clang", "gcc"], doc = "The host compiler's kind."),
        "cpu": attr.string(mandatory = True, doc = "A name from @platforms//cpu."),
        "host_compiler": attr.string(mandatory = True, doc = "The host compiler's absolute path."),
        "include_dirs": attr.string_list(doc = "The folders that gpucc searches unasked."),
        "linker": attr.string(doc = "A value for -fuse-ld= that has --start-lib, or empty."),
        "path_flags": attr.string_list(doc = "Flags that keep links in header paths unresolved."),
        "tool_paths": attr.string_dict(mandatory = True, doc = "Bazel's tools by name. `gcc` is gpucc."),
        "_gpu_compilers": attr.label(default = Label("//bazel/private:gpu_compilers")),
        "_settings": attr.label(default = Label("@rules_cuda//cuda:settings")),
    },
    provides = [CcToolchainConfigInfo],
)
