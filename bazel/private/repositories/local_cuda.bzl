"""Makes @local_cuda: links to the toolkit's files, and what was learnt about it."""

load(":contents.bzl", "entries", "libraries", "link_into", "link_libraries", "link_tools", "write_package")
load(":find_cudnn.bzl", "CUDNN_VARIABLES", "find_cudnn")
load(":find_toolkit.bzl", "TOOLKIT_VARIABLES", "find_toolkit")
load(":tensorflow_cuda.bzl", "TENSORFLOW_CUDA_VARIABLES", "link_tensorflow_headers", "read_tensorflow_variables")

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

_VERSION_HEADERS = [
    "cccl/cuda/std/__cccl/version.h",
    "cuda/std/__cccl/version.h",
    "cuda_runtime_api.h",
]

_LIBRARY_PREFIXES = ("libcu", "libnccl", "libnpp", "libnv")

_FUNCTIONS = """
def if_local_cuda(if_true, if_false = []):
    return if_false if missing_toolkit_message else if_true
"""

def _ask_nvcc(repository_ctx, toolkit, *options):
    result = repository_ctx.execute([toolkit.path + "/bin/nvcc"] + list(options))
    return result.stdout + result.stderr if result.return_code == 0 else ""

def _describe(repository_ctx, toolkit):
    names = _ask_nvcc(repository_ctx, toolkit, "--list-gpu-code").splitlines()
    listing = _ask_nvcc(repository_ctx, toolkit, "--dryrun", "-E", "-x", "cu", "/dev/null")
    default = listing.partition("-D__CUDA_ARCH__=")[2].partition(" ")[0]
    return {
        "cuda_default_target": "sm_" + default[:-1] if default else "",
        "cuda_include_dirs": [str(toolkit.include_dir)] if toolkit.include_dir else [],
        "cuda_targets": ["sm_{}".format(number) for number in sorted([int(name[3:]) for name in names if name[3:].isdigit()])],
        "cuda_version": _ask_nvcc(repository_ctx, toolkit, "--version").partition(", V")[2].partition("\n")[0],
    }

def _link_files(repository_ctx, toolkit, cudnn):
    """Returns the folder of each library."""
    tools = ["{}/{}".format(toolkit.path, tool) for tool in _TOOLS]
    tools += ["{}/{}".format(toolkit.include_dir or "/usr/include", header) for header in _VERSION_HEADERS]
    runtimes = entries(toolkit.library_dir, ("libcudadevrt", "libcudart"))
    link_tools(repository_ctx, [repository_ctx.path(tool) for tool in tools] + runtimes)

    if toolkit.include_dir:
        repository_ctx.symlink(toolkit.include_dir, "cuda/include")
    link_into(repository_ctx, cudnn.headers, "cudnn/include")
    link_tensorflow_headers(repository_ctx, toolkit, cudnn)

    found = libraries(repository_ctx.path(toolkit.path + "/extras/CUPTI/lib64"), _LIBRARY_PREFIXES)
    found.update(libraries(toolkit.library_dir, _LIBRARY_PREFIXES))
    found = {name: path for name, path in found.items() if not name.startswith("libcudnn")}
    link_libraries(repository_ctx, libraries(toolkit.library_dir.get_child("stubs"), _LIBRARY_PREFIXES), "cuda/lib64/stubs")
    return link_libraries(repository_ctx, dict(found, **cudnn.libraries), "cuda/lib64")

def _local_cuda_impl(repository_ctx):
    toolkit = find_toolkit(repository_ctx)
    cudnn = None
    facts = {
        "cuda_default_target": "",
        "cuda_include_dirs": [],
        "cuda_library_dirs": {},
        "cuda_path": toolkit.path,
        "cuda_targets": [],
        "cuda_version": "",
        "missing_cudnn_message": toolkit.problem,
        "missing_toolkit_message": toolkit.problem,
    }
    if not toolkit.problem:
        cudnn = find_cudnn(repository_ctx, toolkit.library_dir)
        facts.update(_describe(repository_ctx, toolkit))
        facts.update(cuda_library_dirs = _link_files(repository_ctx, toolkit, cudnn), missing_cudnn_message = cudnn.problem)
    facts.update(read_tensorflow_variables(repository_ctx, toolkit, cudnn, facts["cuda_version"], facts["cuda_targets"]))
    write_package(repository_ctx, "toolkit_targets", facts, _FUNCTIONS)

local_cuda = repository_rule(
    implementation = _local_cuda_impl,
    environ = depset(TOOLKIT_VARIABLES + CUDNN_VARIABLES + TENSORFLOW_CUDA_VARIABLES).to_list(),
    configure = True,
    local = True,
)
