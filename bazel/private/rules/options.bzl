"""The companion of each cc_* target that the macros make, one rule for each language.

A macro cannot see flags, the toolchain or what a select() chose. These rules can, and hand the
resulting options to the cc_* target as the Make variable $(GPUCC_COPTS). They also provide the
sources that cc_* rules do not take as private headers, and the runtime, which the user may thus
name in `deps` as well.
"""

load("@gpucc_rocm//:defs.bzl", "rocm_archs")
load("@local_cuda//:defs.bzl", "cuda_fingerprint")
load("@rules_cc//cc:defs.bzl", "CcInfo", "cc_common")
load("//bazel/private:flags.bzl", "FlagInfo")
load("//bazel/private:gpu_compiler.bzl", "GpuCompilerInfo", "setting_flags")
load("//bazel/private:quoting.bzl", "quote")
load("//bazel/private:settings.bzl", "cache_flags", "cuda_flags", "host_flags")
load("//toolchain_configs/bazel:cuda_features.bzl", "GPUCC_FEATURE")
load(":compile.bzl", "CUDA_ATTRS", "configure_cuda")
load(":toolchain.bzl", "CC_TOOLCHAINS", "TOOLCHAIN_ATTRS", "configure_toolchain", "require_device_link")

def _providers(ctx, flags, link_flags, compile_files = [], link_files = []):
    """`link_flags` lead a device link to the same tools, under a toolchain that does not."""
    headers = [file for file in ctx.files.srcs if file.extension in ("cuh", "hip")] + compile_files
    linker_input = cc_common.create_linker_input(owner = ctx.label, user_link_flags = depset(link_flags), additional_inputs = depset(link_files))
    own = CcInfo(
        compilation_context = cc_common.create_compilation_context(headers = depset(headers)),
        linking_context = cc_common.create_linking_context(linker_inputs = depset([linker_input] if link_flags else [])),
    )
    return [
        DefaultInfo(runfiles = ctx.attr.runtime[DefaultInfo].default_runfiles),
        cc_common.merge_cc_infos(direct_cc_infos = [own, ctx.attr.runtime[CcInfo]]),
        platform_common.TemplateVariableInfo({"GPUCC_COPTS": " ".join([quote(flag) for flag in flags])}),
    ]

def _options_rule(implementation, runtime, attrs):
    return rule(
        implementation = implementation,
        attrs = attrs | {
            "runtime": attr.label(default = Label(runtime), providers = [CcInfo]),
            "srcs": attr.label_list(allow_files = True),
        },
        fragments = ["cpp"],
        toolchains = CC_TOOLCHAINS,
        provides = [CcInfo],
    )

def _compiler_attrs(compiler):
    return TOOLCHAIN_ATTRS | {
        "_cache_dir": attr.label(default = Label("//bazel:cache_dir")),
        "_compiler": attr.label(default = Label(compiler)),
    }

def _compiler_flags(ctx):
    return setting_flags(ctx.attr._compiler[GpuCompilerInfo]) + cache_flags(ctx.attr._cache_dir[FlagInfo].value)

def _cuda_options_impl(ctx):
    cuda = configure_cuda(ctx)
    flags = cuda_flags(cuda.settings, cuda.codes) + cuda.flags
    link_flags, compile_files, link_files = [], [], []
    if ctx.attr.rdc:
        require_device_link(cuda.features, "code with rdc = True")
        link_flags = ["--cuda-path=" + cuda.settings.cuda_path] + setting_flags(cuda.settings.clang)
        link_files = ctx.files._link_files
    if ctx.attr.is_program and cuda_fingerprint:
        # A program has no additional_compiler_inputs before Bazel 8, so its tools pose as headers.
        # Bazel forgets a header that the depfile lacks, and the macro makes it notice new tools.
        compile_files = ctx.files._compile_files
        flags.append("-DGPUCC_TOOLKIT=" + cuda_fingerprint)
    return _providers(ctx, flags, link_flags, compile_files, link_files)

cuda_options = _options_rule(_cuda_options_impl, "@rules_cuda//cuda:cuda_runtime", CUDA_ATTRS | {
    "is_program": attr.bool(),
    "_link_files": attr.label(default = Label("@local_cuda//:link_files")),
})

def _hip_options_impl(ctx):
    compiler = ctx.attr._compiler[GpuCompilerInfo]
    cc = configure_toolchain(ctx, "HIP", compiler, [GPUCC_FEATURE])
    archs = ctx.attr.archs or ctx.attr._archs[FlagInfo].value or rocm_archs
    if not archs:
        fail("HIP has no target. Set `archs`, or pass --@gpucc//bazel:hip_archs=gfx90a or the like.")
    flags = ["-x", "hip"] + ["--offload-arch=" + arch for arch in archs] + _compiler_flags(ctx) + host_flags(ctx.attr.host_copts)
    if not ctx.attr.rdc:
        return _providers(ctx, flags, [])
    require_device_link(cc.features, "code with rdc = True")
    return _providers(ctx, flags + ["-fgpu-rdc"], setting_flags(compiler))

hip_options = _options_rule(_hip_options_impl, "@gpucc_rocm//:amdhip64", _compiler_attrs("@gpucc_rocm//:compiler") | {
    "archs": attr.string_list(),
    "host_copts": attr.string_list(),
    "rdc": attr.bool(),
    "_archs": attr.label(default = Label("//bazel:hip_archs")),
})

def _sycl_options_impl(ctx):
    compiler = ctx.attr._compiler[GpuCompilerInfo]
    cc = configure_toolchain(ctx, "SYCL", compiler, [GPUCC_FEATURE])
    require_device_link(cc.features, "SYCL")
    return _providers(ctx, ["-fsycl"] + _compiler_flags(ctx), setting_flags(compiler))

sycl_options = _options_rule(_sycl_options_impl, "@gpucc_sycl//:sycl", _compiler_attrs("@gpucc_sycl//:compiler"))
