"""Makes @gpucc_clang: the clang that compiles CUDA. Bazel fetches it only under compiler=clang."""

load("//bazel/private:components.bzl", "CORE", "repository_of")
load(":contents.bzl", "write_package")
load(":find_compilers.bzl", "COMPILER_ATTRS", "COMPILER_VARIABLES", "probe_gpu_compiler")
load(":find_toolkit.bzl", "TOOLKIT_VARIABLES", "find_toolkit")
load(":gpu_compiler.bzl", "describe_compiler", "missing_compiler", "named_compiler")
load(":gpucc_archives.bzl", "absence", "downloaded_toolkit")
load(":programs.bzl", "machine")
load(":variables.bzl", "variable")

_VARIABLE = "CLANG_CUDA_COMPILER_PATH"
_REMEDY = "Set --repo_env={} to a clang that knows this toolkit.".format(_VARIABLE)

def _find_clang(repository_ctx, arguments):
    if variable(repository_ctx, _VARIABLE):
        return named_compiler(repository_ctx, _VARIABLE)

    # Actions get the path, since their PATH may differ.
    probed = probe_gpu_compiler(repository_ctx, arguments + ["--gpucc-cuda-compiler=clang"])
    if probed.clang:
        return probed.clang, ""
    return None, "gpucc finds no clang for CUDA. {}\n{}".format(_REMEDY, probed.error)

def _downloaded(repository_ctx, component):
    return repository_ctx.path(Label("@{}//:BUILD.bazel".format(repository_of(component, machine(repository_ctx))))).dirname

def _gpucc_clang_impl(repository_ctx):
    toolkit = downloaded_toolkit(repository_ctx)
    flags = []
    if not toolkit:
        arguments = ["-x", "cuda", "--cuda-path=" + find_toolkit(repository_ctx).path]
    else:
        # clang's own CUDA header includes one of cuRAND's.
        problem = absence(toolkit, "libcurand", machine(repository_ctx))
        if problem:
            write_package(repository_ctx, "clang_targets", {"clang_compiler": missing_compiler("clang needs cuRAND's headers. " + problem)})
            return
        core, curand = _downloaded(repository_ctx, CORE), _downloaded(repository_ctx, "curand").get_child("include")
        repository_ctx.symlink(curand, "inputs/curand")
        arguments = ["-x", "cuda", "--cuda-path={}".format(core), "-idirafter", str(curand)]
        flags = ["-idirafter", Label("@gpucc_clang//:BUILD.bazel").workspace_root + "/inputs/curand"]
    clang, problem = _find_clang(repository_ctx, arguments)
    if problem:
        compiler = missing_compiler(problem)
    else:
        compiler = describe_compiler(repository_ctx, arguments, {"cuda-compiler": clang}, [clang], _REMEDY) | {"flags": flags}
    write_package(repository_ctx, "clang_targets", {"clang_compiler": compiler})

gpucc_clang = repository_rule(
    implementation = _gpucc_clang_impl,
    attrs = COMPILER_ATTRS,
    environ = depset(COMPILER_VARIABLES + TOOLKIT_VARIABLES + [_VARIABLE]).to_list(),
    configure = True,
    local = True,
)
