"""Makes the repositories that offer gpucc under other projects' names, from files in bazel/NAME."""

_FILES = {
    "local_config_cuda": ["BUILD.in.bazel", "crosstool/BUILD.in.bazel", "cuda/BUILD.in.bazel", "cuda/build_defs.bzl"],
    "local_config_rocm": ["BUILD.in.bazel", "rocm/BUILD.in.bazel", "rocm/build_defs.bzl"],
    "local_config_sycl": ["BUILD.in.bazel", "sycl/BUILD.in.bazel", "sycl/build_defs.bzl"],
    "rules_cuda": [
        "cuda/BUILD.in.bazel",
        "cuda/defs.bzl",
        "cuda/dependencies.bzl",
        "cuda/toolchain.bzl",
        "examples/BUILD.in.bazel",
        "examples/main.cc",
        "examples/no_cuda.cc",
        "examples/squares.cu",
        "examples/squares.h",
    ],
}

def _front_impl(repository_ctx):
    kind = repository_ctx.attr.kind
    for name in _FILES[kind]:
        repository_ctx.template(
            name.replace("BUILD.in.", "BUILD."),
            Label("//bazel/{}:{}".format(kind, name)),
            substitutions = {"%{bazel_version}": native.bazel_version},
            executable = False,
        )

front = repository_rule(
    implementation = _front_impl,
    attrs = {"kind": attr.string(mandatory = True, values = _FILES.keys())},
)
