"""Makes @gpucc_rocm: links to ROCm's files, and what was learnt about it."""

load(":contents.bzl", "entries", "libraries", "link_into", "link_libraries", "macro_value", "write_package")
load(":find_compilers.bzl", "COMPILER_ATTRS", "COMPILER_VARIABLES")
load(":gpu_compiler.bzl", "describe_compiler", "missing_compiler", "named_compiler")
load(":programs.bzl", "absolute", "find_programs", "machine")
load(":variables.bzl", "first_set", "list_variable", "switch", "variable")

_PLACES = ["ROCM_PATH", "GPUCC_HIP_COMPILER"]
_VERSION_HEADER = "/include/hip/hip_version.h"
_REMEDY = "Set --repo_env=ROCM_PATH=DIR to ROCm's folder, such as /opt/rocm, or /usr on Debian."

# Debian has ROCm in /usr, among everything else.
_HEADER_PREFIXES = ("amd_", "half", "hip", "hsa", "miopen", "rccl", "roc")
_LIBRARY_PREFIXES = ("libamdhip", "libhip", "libhsa", "libMIOpen", "librccl", "libroc")

def _find_root(repository_ctx):
    given = variable(repository_ctx, "ROCM_PATH")
    if given:
        folders = [absolute(repository_ctx, given)]
    else:
        folders = [hipcc.realpath.dirname.dirname for hipcc in find_programs(repository_ctx, "hipcc")] + ["/opt/rocm"]
    for folder in folders:
        if repository_ctx.path(str(folder) + _VERSION_HEADER).exists:
            return repository_ctx.path(folder), ""
    return None, "There is no ROCm in {}. {}".format(" or ".join([str(folder) for folder in folders]), _REMEDY)

def _version_number(repository_ctx, root):
    """Returns 60201 for 6.2.1. Debian has only HIP's version, whose third part is a build number."""
    for name in ["rocm-core/rocm_version.h", "rocm_version.h"]:
        header = repository_ctx.path("{}/include/{}".format(root, name))
        parts = [macro_value(repository_ctx, header, "ROCM_VERSION_" + part) for part in ["MAJOR", "MINOR", "PATCH"]]
        if all([part.isdigit() for part in parts]):
            return int(parts[0]) * 10000 + int(parts[1]) * 100 + int(parts[2])
    header = repository_ctx.path(str(root) + _VERSION_HEADER)
    major, minor = [int(macro_value(repository_ctx, header, "HIP_VERSION_" + part) or "0") for part in ["MAJOR", "MINOR"]]
    return major * 10000 + minor * 100

def _describe(repository_ctx):
    root, problem = _find_root(repository_ctx)
    settings = {"rocm-path": root}
    if root and variable(repository_ctx, "GPUCC_HIP_COMPILER"):
        settings["hip-compiler"], problem = named_compiler(repository_ctx, "GPUCC_HIP_COMPILER")
    if problem:
        return {"hip_compiler": missing_compiler(problem)}

    found = {}
    for folder in ["lib64", "lib", "lib/{}-linux-gnu".format(machine(repository_ctx))]:
        found.update(libraries(repository_ctx.path("{}/{}".format(root, folder)), _LIBRARY_PREFIXES))
    headers = entries(root.get_child("include"), _HEADER_PREFIXES + (() if str(root) == "/usr" else ("thrust",)))
    link_into(repository_ctx, headers, "rocm/include")
    files = [repository_ctx.path(str(root) + _VERSION_HEADER), settings.get("hip-compiler")]
    return {
        "hip_compiler": describe_compiler(
            repository_ctx,
            ["-x", "hip", "--offload-arch=gfx90a"],
            settings,
            [file for file in files if file],
            "Check --repo_env=ROCM_PATH and --repo_env=GPUCC_HIP_COMPILER.",
            helpers = ["clang-offload-bundler", "lld"],
        ),
        "rocm_library_dirs": link_libraries(repository_ctx, found, "rocm/lib"),
        "rocm_version": _version_number(repository_ctx, root),
    }

def _gpucc_rocm_impl(repository_ctx):
    needed = switch(repository_ctx, ["TF_NEED_ROCM"])
    facts = {
        "hip_compiler": missing_compiler("HIP is off. " + (_REMEDY if needed == None else "Set --repo_env=TF_NEED_ROCM=1.")),
        "rocm_is_needed": bool(needed),
        "rocm_library_dirs": {},
        "rocm_archs": list_variable(repository_ctx, "TF_ROCM_AMDGPU_TARGETS"),
        "rocm_version": 0,
    }

    # ROCm's compiler becomes an input of every action, so being installed is not enough.
    if needed or (needed == None and first_set(repository_ctx, _PLACES)):
        facts.update(_describe(repository_ctx))
    write_package(repository_ctx, "rocm_targets", facts)

gpucc_rocm = repository_rule(
    implementation = _gpucc_rocm_impl,
    attrs = COMPILER_ATTRS,
    environ = COMPILER_VARIABLES + _PLACES + ["TF_NEED_ROCM", "TF_ROCM_AMDGPU_TARGETS"],
    configure = True,
    local = True,
)
