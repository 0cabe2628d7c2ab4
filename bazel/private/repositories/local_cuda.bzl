"""Makes @local_cuda: what was learnt about the toolkit, and links to its files if it is installed."""

load("//bazel/private:components.bzl", "COMPONENTS", "CORE", "ONCE_IN_CORE", "PLATFORMS", "repository_of", "targets_of")
load(":contents.bzl", "entries", "libraries", "link_into", "link_libraries", "link_tools", "write_package")
load(":find_cudnn.bzl", "CUDNN_VARIABLES", "find_cudnn")
load(":find_toolkit.bzl", "TOOLKIT_VARIABLES", "find_toolkit")
load(":gpucc_archives.bzl", "absence", "downloaded_toolkit")
load(":programs.bzl", "machine")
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

def _installed_facts(repository_ctx):
    toolkit = find_toolkit(repository_ctx)
    cudnn = None
    facts = {
        "cuda_path": toolkit.path,
        "cuda_paths": {machine(repository_ctx): toolkit.path},
        "missing_cudnn_message": toolkit.problem,
        "missing_toolkit_message": toolkit.problem,
    }
    if not toolkit.problem:
        cudnn = find_cudnn(repository_ctx, toolkit.library_dir)
        facts.update(_describe(repository_ctx, toolkit))
        facts.update(cuda_library_dirs = _link_files(repository_ctx, toolkit, cudnn), missing_cudnn_message = cudnn.problem)
    return facts | read_tensorflow_variables(repository_ctx, toolkit, cudnn, facts.get("cuda_version", ""), facts.get("cuda_targets", []))

def _downloaded_facts(repository_ctx, toolkit):
    """Goes by the manifest alone, so that a build with no CUDA in it downloads no archive."""
    cpu = machine(repository_ctx)
    if cpu not in PLATFORMS:
        fail("NVIDIA has no archives for {}. Take out the CUDA version, to use an installed toolkit.".format(cpu))
    downloads, missing = {name: CORE for name in targets_of(CORE)}, {}
    for component, parts in COMPONENTS.items():
        if parts.key in toolkit.archives or component in ONCE_IN_CORE:
            downloads.update({name: component if parts.key in toolkit.archives else CORE for name in targets_of(component)})
        else:
            missing[component] = absence(toolkit, parts.key, cpu)
    paths = {each: Label("@{}//:BUILD.bazel".format(repository_of(CORE, each))).workspace_root for each in PLATFORMS}
    version = toolkit.nvcc_version
    checksums = [archives.get(cpu, {}).get("sha256") for key, archives in toolkit.archives.items() if key not in ("cudnn", "nccl")]
    cudnn = struct(problem = missing.get("cudnn", ""), version = toolkit.releases["cudnn"])
    return {
        "cuda_default_target": "sm_52" if version.startswith("12.") else "sm_75",
        "cuda_downloads": downloads,
        "cuda_fingerprint": "{}-{}".format(version, hash(str(checksums))),
        "cuda_path": paths[cpu],
        "cuda_paths": paths,
        "cuda_version": version,
        "missing_components": missing,
    } | read_tensorflow_variables(repository_ctx, struct(path = paths[cpu], problem = ""), cudnn, version, [])

def _local_cuda_impl(repository_ctx):
    downloaded = downloaded_toolkit(repository_ctx)
    facts = {
        "cuda_default_target": "",
        # The component that has each target. It is empty for an installed toolkit.
        "cuda_downloads": {},
        "cuda_fingerprint": "",
        "cuda_include_dirs": [],
        "cuda_library_dirs": {},
        "cuda_machine": machine(repository_ctx),
        "cuda_targets": [],
        "cuda_version": "",
        "missing_components": {},
        "missing_cudnn_message": "",
        "missing_toolkit_message": "",
    }
    facts.update(_downloaded_facts(repository_ctx, downloaded) if downloaded else _installed_facts(repository_ctx))
    write_package(repository_ctx, "toolkit_targets", facts, _FUNCTIONS)

local_cuda = repository_rule(
    implementation = _local_cuda_impl,
    environ = depset(TOOLKIT_VARIABLES + CUDNN_VARIABLES + TENSORFLOW_CUDA_VARIABLES).to_list(),
    configure = True,
    local = True,
)
