"""The companion of each cc_* target that the macros make.

A macro cannot see flags, the toolchain or what a select() chose. This rule can, and hands the
resulting options to the cc_* target as the Make variable $(GPUCC_COPTS). It also provides the .cuh
files among the sources, which cc_* rules do not take as private headers, and the CUDA runtime,
which the user may thus name in `deps` as well.
"""

load("@rules_cc//cc:defs.bzl", "CcInfo", "cc_common")
load("//bazel/private:settings.bzl", "cuda_flags")
load(":compile.bzl", "CC_TOOLCHAINS", "CUDA_ATTRS", "configure_cuda", "require_device_link")

def _quote(word):
    """Protects a word from the shell-like splitting that copts get."""
    return "'{}'".format(word.replace("'", "'\\''"))

def _cuda_options_impl(ctx):
    cuda = configure_cuda(ctx)
    if ctx.attr.rdc:
        require_device_link(cuda)
    flags = cuda_flags(cuda.settings, cuda.codes) + cuda.flags
    headers = [file for file in ctx.files.srcs if file.extension == "cuh"]
    return [
        DefaultInfo(runfiles = ctx.attr._runtime[DefaultInfo].default_runfiles),
        cc_common.merge_cc_infos(direct_cc_infos = [
            CcInfo(compilation_context = cc_common.create_compilation_context(headers = depset(headers))),
            ctx.attr._runtime[CcInfo],
        ]),
        platform_common.TemplateVariableInfo({"GPUCC_COPTS": " ".join([_quote(flag) for flag in flags])}),
    ]

cuda_options = rule(
    implementation = _cuda_options_impl,
    attrs = dict(CUDA_ATTRS, srcs = attr.label_list(allow_files = True)),
    fragments = ["cpp"],
    toolchains = CC_TOOLCHAINS,
    provides = [CcInfo],
)
