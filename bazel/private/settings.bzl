"""Gathers the command-line flags that concern a CUDA compile, and spells them for gpucc."""

load("@local_cuda//:defs.bzl", "cuda_capabilities", "variables_problem")
load(":archs.bzl", "code_flag", "codes_of_archs", "codes_of_capabilities", "codes_of_targets")
load(":flags.bzl", "FlagInfo")
load(":gpu_compiler.bzl", "GpuCompilerInfo", "setting_flags")

CudaSettingsInfo = provider(
    "What the command line asks of every CUDA compile.",
    fields = {
        "clang": "a GpuCompilerInfo, which is empty under nvcc",
        "codes": "the GPU targets, as in archs.bzl; empty for the toolkit's default",
        "driver_flags": "gpucc's settings, which have no effect on a host compile",
        "copts": "the other options",
        "cuda_path": "the toolkit's folder, which is relative if it is downloaded",
    },
)

def host_flags(options):
    """Spells options so that they reach the host compiler alone."""
    return [word for option in options for word in ("-Xarch_host", option)]

def cache_flags(cache_dir):
    """Returns the options that turn gpucc's own cache on, if there is a folder for it."""
    return ["--gpucc-cache=1", "--gpucc-cache-dir=" + cache_dir] if cache_dir else []

def cuda_flags(settings, codes):
    """Returns the options that compile any source as CUDA for the given codes."""
    return ["-x", "cuda"] + [code_flag(code) for code in codes] + settings.driver_flags + settings.copts

def _cuda_settings_impl(ctx):
    def value(name):
        return getattr(ctx.attr, name)[FlagInfo].value

    if variables_problem:
        fail(variables_problem)
    compiler = value("compiler")
    clang = ctx.attr._clang[GpuCompilerInfo]
    choice = setting_flags(clang) or ["--gpucc-cuda-compiler=" + compiler]
    driver_flags = ["--cuda-path=" + ctx.attr.cuda_path] + choice + clang.flags + cache_flags(value("cache_dir"))
    codes = (codes_of_targets(value("cuda_targets"), "--@rules_cuda//cuda:cuda_targets") +
             codes_of_archs([value("archs")], "--@rules_cuda//cuda:archs"))

    # clang lets device code call constexpr host functions, and so does rules_cuda with nvcc.
    copts = ["--expt-relaxed-constexpr"] if compiler == "nvcc" else []
    return [CudaSettingsInfo(
        clang = clang,
        codes = codes or codes_of_capabilities(cuda_capabilities),
        cuda_path = ctx.attr.cuda_path,
        driver_flags = driver_flags,
        copts = copts + value("copts") + host_flags(value("host_copts")),
    )]

cuda_settings = rule(
    implementation = _cuda_settings_impl,
    attrs = {
        name: attr.label(mandatory = True, providers = [FlagInfo])
        for name in ["archs", "cache_dir", "compiler", "copts", "cuda_targets", "host_copts"]
    } | {
        "cuda_path": attr.string(mandatory = True),
        "_clang": attr.label(default = Label("//bazel/private:cuda_clang")),
    },
)
