"""Makes @local_cuda: links to the toolkit's files, and what was learnt about it."""

load(":find_toolkit.bzl", "TOOLKIT_VARIABLES", "find_toolkit")

# What a compile or a device link runs or reads besides headers.
_TOOLS = [
    "bin/cudafe++",
    "bin/fatbinary",
    "bin/nvcc",
    "bin/nvcc.profile",
    "bin/nvlink",
    "bin/ptxas",
    "nvvm/bin/cicc",
    "nvvm/libdevice/libdevice.10.bc",
]

_LIBRARY_PREFIXES = ("libcu", "libnccl", "libnpp", "libnv")

_BUILD = """\
load("@gpucc//bazel/private:toolkit_targets.bzl", "toolkit_targets")

package(default_visibility = ["//visibility:public"])

toolkit_targets(library_dir = {library_dir})
"""

_DEFS = '''\
"""Facts about this machine's CUDA toolkit."""

cuda_path = {path}
cuda_include_dirs = {include_dirs}
cuda_version = {version}
cuda_targets = {targets}
missing_toolkit_message = {problem}

def if_local_cuda(if_true, if_false = []):
    return if_false if missing_toolkit_message else if_true
'''

def _ask_nvcc(repository_ctx, toolkit, option):
    result = repository_ctx.execute([toolkit.path + "/bin/nvcc", option])
    return result.stdout if result.return_code == 0 else ""

def _link_libraries(repository_ctx, folder, destination):
    """Links libNAME.a and libNAME.so. pip's wheels have only a versioned name for the latter."""
    links = {}
    for name in sorted([entry.basename for entry in folder.readdir()] if folder.exists else []):
        stem, is_shared, version = name.partition(".so")
        if name.startswith(_LIBRARY_PREFIXES) and folder.get_child(name).exists:
            if name.endswith(".a"):
                links[name] = name
            elif is_shared and not version.strip(".0123456789"):
                links.setdefault(stem + ".so", name)
    for link, name in links.items():
        repository_ctx.symlink(folder.get_child(name), destination + "/" + link)

def _local_cuda_impl(repository_ctx):
    toolkit = find_toolkit(repository_ctx)
    version, numbers, include_dirs, library_dir = "", [], [], ""
    if not toolkit.problem:
        version = _ask_nvcc(repository_ctx, toolkit, "--version").partition(", V")[2].partition("\n")[0]
        names = _ask_nvcc(repository_ctx, toolkit, "--list-gpu-code").splitlines()
        numbers = sorted([int(name[3:]) for name in names if name[3:].isdigit()])
        library_dir = str(toolkit.library_dir)
        for tool in _TOOLS:
            if repository_ctx.path(toolkit.path + "/" + tool).exists:
                repository_ctx.symlink(toolkit.path + "/" + tool, "cuda/" + tool)
        if toolkit.include_dir:
            repository_ctx.symlink(toolkit.include_dir, "cuda/include")
            include_dirs.append(str(toolkit.include_dir))
        _link_libraries(repository_ctx, toolkit.library_dir, "cuda/lib64")
        _link_libraries(repository_ctx, toolkit.library_dir.get_child("stubs"), "cuda/lib64/stubs")

    repository_ctx.file("BUILD.bazel", _BUILD.format(library_dir = repr(library_dir)))
    repository_ctx.file("defs.bzl", _DEFS.format(
        path = repr(toolkit.path),
        include_dirs = repr(include_dirs),
        version = repr(version),
        targets = repr(["sm_{}".format(number) for number in numbers]),
        problem = repr(toolkit.problem),
    ))

local_cuda = repository_rule(
    implementation = _local_cuda_impl,
    environ = TOOLKIT_VARIABLES,
    configure = True,
    local = True,
)
