"""Makes the repository of one downloaded component, for one processor."""

load("//bazel/private:components.bzl", "COMPONENTS", "CORE")
load(":download.bzl", "unpack")
load(":gpucc_archives.bzl", "absence", "downloaded_toolkit")
load(":programs.bzl", "machine")

_BUILD = """\
load("@gpucc//bazel/private:component_targets.bzl", "component_targets")

package(default_visibility = ["//visibility:public"])

component_targets({}, {})
"""

_REMEDY = "The mirror's copy is damaged, or the manifest is for other files. Replace the one that is wrong."

# Where TensorFlow's code looks for headers that are not in cuda/include.
_TENSORFLOW_FOLDERS = {"cudnn": "cudnn", "cupti": "cuda/extras/CUPTI/include"}

def _core_parts(repository_ctx, toolkit):
    """The compiler runs on this machine. Only the runtime is for the target's processor."""
    is_split = int(toolkit.nvcc_version.partition(".")[0]) >= 13
    cccl = "cccl" if "cccl" in toolkit.archives else "cuda_cccl"
    own = ["cuda_nvcc", cccl] + (["cuda_crt", "libnvvm"] if is_split else [])
    return [(key, machine(repository_ctx)) for key in own] + [("cuda_cudart", repository_ctx.attr.cpu)]

def _cuda_component_impl(repository_ctx):
    toolkit = downloaded_toolkit(repository_ctx)
    component = repository_ctx.attr.component
    if component != CORE:
        parts = [(COMPONENTS[component].key, repository_ctx.attr.cpu)]
    else:
        parts = _core_parts(repository_ctx, toolkit) if toolkit else [("cuda_nvcc", "")]
    problem = "\n".join([absence(toolkit, key, cpu) for key, cpu in parts]).strip()
    if not problem:
        for key, cpu in parts:
            archive = toolkit.archives[key][cpu]
            unpack(repository_ctx, archive["urls"], archive["sha256"], _REMEDY)

        # nvcc looks in lib64.
        if repository_ctx.path("lib").exists and not repository_ctx.path("lib64").exists:
            repository_ctx.symlink("lib", "lib64")
        if repository_ctx.path("include").exists:
            repository_ctx.symlink("include", "tensorflow/third_party/gpus/" + _TENSORFLOW_FOLDERS.get(component, "cuda/include"))
    repository_ctx.file("BUILD.bazel", _BUILD.format(repr(component), repr(problem)), executable = False)

cuda_component = repository_rule(
    implementation = _cuda_component_impl,
    attrs = {"component": attr.string(mandatory = True), "cpu": attr.string(mandatory = True)},
)
