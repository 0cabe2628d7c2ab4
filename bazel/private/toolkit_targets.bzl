"""The targets of @local_cuda."""

load("@local_cuda//:defs.bzl", "cuda_downloads", "cuda_library_dirs", "cuda_machine", "cuda_path", "missing_components", "missing_cudnn_message", "missing_toolkit_message")
load("@rules_cc//cc:defs.bzl", "cc_library")
load(":components.bzl", "ALIASES", "COMPONENTS", "CORE", "PLATFORMS", "WELL_KNOWN", "needs_of", "repository_of", "targets_of")
load(":libraries.bzl", "header_library", "imported_library", "library_files", "shared_library", "unavailable_unless_declared")

def by_cpu(values):
    """Selects from a dict that has a value for each processor, by the one that the build is for."""
    others = {Label("@platforms//cpu:" + cpu): value for cpu, value in values.items() if cpu != cuda_machine}
    return select(others | {"//conditions:default": values[cuda_machine]})

def _headers(name):
    return ["cudnn_headers" if name.startswith("cudnn") else "cuda_headers"]

def _header_targets():
    header_library("cuda_headers", "cuda/include", ["cuda/include/cccl"])
    header_library("tensorflow_headers", "tensorflow", deps = ["cuda_headers"])
    for component in COMPONENTS:
        if component != "cudnn":
            native.alias(name = component + "_headers", actual = "cuda_headers")
    if not missing_cudnn_message:
        # A stripped prefix gives -I, which goes before another cuDNN in the toolkit.
        cc_library(
            name = "cudnn_headers",
            hdrs = native.glob(["cudnn/include/*"]),
            strip_include_prefix = "cudnn/include",
            deps = ["cuda_headers"],
        )

def _library_targets():
    shared = library_files("cuda/lib64/*.so")
    shared.pop("cuda", None)
    for name, path in shared.items():
        shared_library(name, path, cuda_library_dirs, _headers(name))

    # The driver's libraries have stubs to link against, which must not be found at run time.
    for name, path in library_files("cuda/lib64/stubs/*.so").items():
        if name not in shared:
            imported_library("cuda_driver" if name == "cuda" else name, _headers(name), interface_library = path, system_provided = True)

    archives = library_files("cuda/lib64/*.a")
    for name, path in archives.items():
        if not native.existing_rule(name):
            imported_library(
                name,
                static_library = path,
                deps = [dep for dep in needs_of(name, is_archive = True) if dep in archives] + _headers(name),
                linkopts = ["-ldl", "-lpthread", "-lrt"],
            )

def _installed_targets():
    native.filegroup(name = "compiler_deps", srcs = native.glob(["machine/**"], allow_empty = True))
    for name in ["compile_files", "link_files"]:
        native.filegroup(name = name)
    if not missing_toolkit_message:
        _header_targets()
        _library_targets()
    unavailable_unless_declared(["cudnn", "cudnn_headers"], missing_cudnn_message)
    for name in WELL_KNOWN:
        absent = "The CUDA toolkit in {} has no {}. Install it there, then run `bazel shutdown`.".format(cuda_path, name)
        unavailable_unless_declared([name], missing_toolkit_message or absent)

def _downloaded_targets():
    for name, component in (cuda_downloads | {"compile_files": CORE, "link_files": CORE}).items():
        labels = {cpu: "@{}//:{}".format(repository_of(component, cpu), name) for cpu in PLATFORMS}
        native.alias(name = name, actual = by_cpu(labels), tags = ["manual"])
    for name in WELL_KNOWN:
        if name not in cuda_downloads:
            component = [component for component in COMPONENTS if name in targets_of(component)][0]
            unavailable_unless_declared([name], missing_components[component])
    native.filegroup(name = "compiler_deps", srcs = select({
        Label("//bazel/private:cuda_in_cc_rules"): ["compile_files", "link_files"],
        "//conditions:default": [],
    }))

# buildifier: disable=unnamed-macro
def toolkit_targets():
    """Declares them all.

    Every compile and link has :compiler_deps as inputs. The CUDA rules add :compile_files, and
    :link_files for a device link.
    """
    if cuda_downloads:
        _downloaded_targets()
    else:
        _installed_targets()
    for name, actual in ALIASES.items():
        native.alias(name = name, actual = actual, tags = ["manual"])
