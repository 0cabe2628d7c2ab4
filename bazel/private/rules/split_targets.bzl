"""Compiles each GPU target of a source in an action of its own, under --@gpucc//bazel:split_targets.

Only a cc_* rule knows the whole command line of its compiles. So the macros declare a copy of the
target that is never built, and this rule takes the lines from that copy's actions. Each source then
gets the three kinds of command that lib/backends/nvcc/device_tasks.h describes.
"""

load("@local_cuda//:defs.bzl", "cuda_default_target")
load("@rules_cc//cc:defs.bzl", "CcInfo")
load(":compile.bzl", "CUDA_ATTRS", "configure_cuda", "run_gpucc")
load(":toolchain.bzl", "CC_TOOLCHAINS")

# How the name of that copy ends.
UNSPLIT = ".gpu_unsplit"

def _virtual_archs(codes):
    """Lists the targets as cicc has them. Those of `all` and `native` are known only to gpucc."""
    names = [code.source or code.name for code in codes] or [cuda_default_target]
    return depset(["compute_" + name.partition("_")[2] for name in names if "_" in name]).to_list()

def _compiles(target):
    """Maps a source's path to its compile. One with PIC goes first, since its object fits any link."""
    found = {}
    for action in target.actions:
        outputs = action.outputs.to_list() if action.mnemonic == "CppCompile" else []
        objects = [file for file in outputs if file.extension != "d"]

        # A cc_* rule takes no coverage notes, split debug information or LTO index from another rule.
        if len(objects) == 1 and objects[0].extension == "o" and "-c" in action.argv:
            source = action.argv[action.argv.index("-c") + 1]
            if source not in found or objects[0].path.endswith(".pic.o"):
                found[source] = struct(action = action, object = objects[0])
    return found

def _line_for(compile, output):
    """Gives the arguments for another object's name, and for no depfile."""
    words = [word.replace(compile.object.path, output.path) for word in compile.action.argv[1:]]
    for at in range(len(words)):
        if words[at:at + 2] == ["-MD", "-MF"]:
            return words[:at] + words[at + 3:]
    return words

def _split(ctx, cuda, source, compile, headers):
    # The object gets the name that it has without splitting, which the names of its symbols depend on.
    folder = "_objs/{}/".format(ctx.attr.unsplit.label.name)
    path = folder.replace(UNSPLIT, "") + compile.object.path.rpartition(folder)[2]
    output = ctx.actions.declare_file(path)
    line = _line_for(compile, output)
    inputs = depset(transitive = [compile.action.inputs, headers])
    tasks = {arch: ctx.actions.declare_file("{}.{}.task".format(path, arch)) for arch in ["host"] + _virtual_archs(cuda.codes)}
    index = ctx.actions.declare_file(path + ".tasks")
    line.append("--task-index=" + index.path)
    run_gpucc(
        ctx,
        cuda,
        line + ["--write-device-task={}={}".format(arch, task.path) for arch, task in tasks.items()],
        inputs,
        outputs = tasks.values() + [index],
        mnemonic = "CudaPreprocess",
        progress_message = "Preprocessing " + source.short_path,
    )
    results = [ctx.actions.declare_file("{}.{}.result".format(path, arch)) for arch in tasks]
    for (arch, task), result in zip(tasks.items(), results):
        run_gpucc(
            ctx,
            cuda,
            ["compile-task", task, "-o", result],
            depset([task]),
            outputs = [result],
            mnemonic = "CudaHostFrontEnd" if arch == "host" else "CudaDeviceCompile",
            progress_message = ("Separating the host code of {0}" if arch == "host" else "Compiling {0} for {1}").format(source.short_path, arch),
        )
    run_gpucc(
        ctx,
        cuda,
        line + ["--device-result=" + result.path for result in results],
        depset(results + [index], transitive = [inputs]),
        outputs = [output],
        mnemonic = "CudaHostCompile",
        progress_message = "Compiling {} for the host".format(source.short_path),
    )
    return output

def _split_sources_impl(ctx):
    cuda = configure_cuda(ctx)
    can_split = _virtual_archs(cuda.codes) and not cuda.settings.clang.settings
    compiles = _compiles(ctx.attr.unsplit) if can_split else {}
    contexts = [dep[CcInfo].compilation_context for dep in [ctx.attr.unsplit] + ctx.attr.implementation_deps]
    headers = depset(transitive = [context.headers for context in contexts])
    return [DefaultInfo(files = depset([
        _split(ctx, cuda, source, compiles[source.path], headers) if source.path in compiles else source
        for source in ctx.files.srcs
    ]))]

split_sources = rule(
    implementation = _split_sources_impl,
    doc = "The files of `srcs`, with an object in place of each source that can be split.",
    attrs = CUDA_ATTRS | {
        "implementation_deps": attr.label_list(providers = [CcInfo]),
        "srcs": attr.label_list(allow_files = True),
        "unsplit": attr.label(mandatory = True, providers = [CcInfo]),
    },
    fragments = ["cpp"],
    toolchains = CC_TOOLCHAINS,
)
