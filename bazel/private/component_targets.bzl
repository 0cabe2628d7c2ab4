"""The targets in the repository of a downloaded component. @local_cuda has aliases of them."""

load("@local_cuda//:defs.bzl", "cuda_downloads")
load("@rules_cc//cc:defs.bzl", "cc_library")
load(":components.bzl", "COMPONENTS", "CORE", "ONCE_IN_CORE", "needs_of", "targets_of")
load(":libraries.bzl", "header_library", "imported_library", "library_files", "unavailable_unless_declared")

_DRIVER = ["bin/fatbinary", "bin/nvcc", "bin/nvcc.profile", "include/**", "nvvm/libdevice/*"]

# What each kind of action reads. A device link compiles a stub, and with -dlto generates code.
_CORE_FILES = {
    "compile_files": _DRIVER + ["bin/cudafe++", "bin/ptxas", "nvvm/bin/cicc"],
    "link_files": _DRIVER + ["bin/crt/*", "bin/nvlink", "lib64/libcudadevrt.a", "lib64/libcudart_static.a", "nvvm/lib64/libnvvm.so"],
}

def _shared_libraries():
    """Maps NAME to the file that the loader will ask for, which has the shortest version."""
    found = {}
    for path in sorted(native.glob(["lib64/lib*.so.*"], allow_empty = True), key = len):
        found.setdefault(path.removeprefix("lib64/lib").partition(".so")[0], path)
    return library_files("lib64/lib*.so") | found

def _header_targets(component):
    """Returns the name of the target that has the headers."""
    if component == CORE:
        header_library("cuda_headers", "include", ["include/cccl"])
        header_library("tensorflow_headers", "tensorflow", deps = ["cuda_headers"])
        return "cuda_headers"
    cc_library(
        name = component + "_headers",
        textual_hdrs = native.glob(["include/**", "tensorflow/**"], allow_empty = True),
        includes = ["include", "tensorflow"],
        deps = ["@local_cuda//:{}_headers".format(name) for name in ["cuda"] + COMPONENTS[component].includes],
    )
    return component + "_headers"

def _library_targets(headers):
    shared, archives = _shared_libraries(), library_files("lib64/lib*.a")

    # layering_check wants a header in the very target that a user depends on.
    native.filegroup(name = "header_files", srcs = native.glob(["include/**"], allow_empty = True))
    common = {"textual_hdrs": ["header_files"]}

    def deps(name, own, is_archive):
        needs = needs_of(name, is_archive)
        if name == "cudnn":
            # It opens its parts by name, and finds only those that the program has loaded.
            needs += [part for part in own if part.startswith("cudnn_")]
        return [headers] + [need if need in own else "@local_cuda//:" + need for need in needs if need in own or need in cuda_downloads]

    for name, path in shared.items():
        imported_library(name, deps(name, shared, False), shared_library = path, **common)

    # The driver's libraries have stubs to link against, which must not be found at run time.
    for name, path in library_files("lib64/stubs/lib*.so").items():
        if name not in shared:
            imported_library("cuda_driver" if name == "cuda" else name, [headers], interface_library = path, system_provided = True, **common)
    for name, path in archives.items():
        if not native.existing_rule(name):
            imported_library(name, deps(name, archives, True), ["-ldl", "-lpthread", "-lrt"], static_library = path, **common)

# buildifier: disable=unnamed-macro
def component_targets(component, problem):
    """Declares them all.

    Args:
      component: CORE, or a key of COMPONENTS.
      problem: why nothing was downloaded, or an empty string.
    """
    names = targets_of(component)
    if component == CORE:
        names += [name for part in ONCE_IN_CORE for name in targets_of(part)] + _CORE_FILES.keys()
    if not problem:
        _library_targets(_header_targets(component))
        for name, patterns in _CORE_FILES.items() if component == CORE else []:
            native.filegroup(name = name, srcs = native.glob(patterns, allow_empty = True))
    for name in names:
        unavailable_unless_declared([name], problem or "This version of NVIDIA's archives has no {}.".format(name))
