"""All that a toolchain needs in order to adopt the `cuda` feature, as one target."""

load(":gpu_compiler.bzl", "GpuCompilerInfo")
load(":settings.bzl", "CudaSettingsInfo")

GpuccInfo = provider("The gpucc executable.", fields = ["file"])

def _cuda_toolchain_info_impl(ctx):
    return [ctx.attr.settings[CudaSettingsInfo], ctx.attr._compilers[GpuCompilerInfo], GpuccInfo(file = ctx.file.gpucc)]

cuda_toolchain_info = rule(
    implementation = _cuda_toolchain_info_impl,
    attrs = {
        "gpucc": attr.label(mandatory = True, allow_single_file = True),
        "settings": attr.label(mandatory = True, providers = [CudaSettingsInfo]),
        "_compilers": attr.label(default = Label("//bazel/private:gpu_compilers")),
    },
)
