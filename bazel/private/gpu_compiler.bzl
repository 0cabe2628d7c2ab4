"""A target for a GPU compiler other than nvcc, or for several. Its files are the compiler's own."""

GpuCompilerInfo = provider(
    "What a toolchain must know to run a GPU compiler through gpucc.",
    fields = {
        "flags": "the options that its compiles need",
        "include_dirs": "the folders that it searches unasked",
        "problem": "why it cannot be used, or an empty string",
        "settings": "gpucc's settings that choose it, by name; links need them too",
    },
)

def setting_flags(compiler):
    """Spells a compiler's settings as options."""
    return ["--gpucc-{}={}".format(name, value) for name, value in compiler.settings.items()]

def _gpu_compiler_impl(ctx):
    parts = [ctx.attr] + [dep[GpuCompilerInfo] for dep in ctx.attr.deps]
    return [
        DefaultInfo(files = depset(ctx.files.srcs + ctx.files.deps)),
        GpuCompilerInfo(
            flags = [flag for part in parts for flag in part.flags],
            include_dirs = [folder for part in parts for folder in part.include_dirs],
            problem = "\n".join([part.problem for part in parts if part.problem]),
            settings = {name: value for part in parts for name, value in part.settings.items()},
        ),
    ]

gpu_compiler = rule(
    implementation = _gpu_compiler_impl,
    attrs = {
        "deps": attr.label_list(providers = [GpuCompilerInfo]),
        "flags": attr.string_list(),
        "include_dirs": attr.string_list(),
        "problem": attr.string(),
        "settings": attr.string_dict(),
        "srcs": attr.label_list(allow_files = True),
    },
    provides = [GpuCompilerInfo],
)

# buildifier: disable=unnamed-macro
def local_compiler(arguments):
    """Declares :compiler in a repository that found one. Its actions also read what is in inputs/."""
    gpu_compiler(name = "compiler", srcs = native.glob(["inputs/**", "machine/**"], allow_empty = True), **arguments)
