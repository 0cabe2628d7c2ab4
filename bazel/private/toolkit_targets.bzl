"""The targets of @local_cuda."""

load("@local_cuda//:defs.bzl", "cuda_path", "missing_toolkit_message")
load("@rules_cc//cc:defs.bzl", "cc_import", "cc_library")
load(":unavailable.bzl", "unavailable")

# These have a target even when they are not installed, so that a query works on any machine.
_WELL_KNOWN = ["cuda_driver", "cudart", "cudart_static"] + [
    name + kind
    for name in ["cublas", "cublasLt", "cudnn", "cufft", "cufftw", "cupti", "curand", "cusolver", "cusparse", "nccl", "nvJitLink", "nvrtc"]
    for kind in ["", "_static"]
]

_ALIASES = {
    "cub": "cuda_headers",
    "cuda": "cuda_driver",
    "cuda_runtime": "cudart",
    "cuda_runtime_static": "cudart_static",
    "cuda_stub": "cuda_driver",
    "libcudacxx": "cuda_headers",
    "thrust": "cuda_headers",
}

# An archive does not say what it needs. All of them but the runtime's also get culibos.
_ARCHIVE_DEPS = {
    "cublas_static": ["cublasLt_static"],
    "cufftw_static": ["cufft_static"],
    "cusolver_static": ["cusolver_lapack_static", "cusolver_metis_static", "cublas_static", "cusparse_static"],
    "cusparse_static": ["nvJitLink_static"],
    "nvJitLink_static": ["nvptxcompiler_static"],
    "nvrtc_static": ["nvrtc-builtins_static", "nvptxcompiler_static"],
}

def _libraries(pattern):
    return {
        path.rpartition("/lib")[2].rpartition(".")[0]: path
        for path in native.glob([pattern], allow_empty = True)
    }

def _library(name, deps = [], linkopts = [], **import_attrs):
    cc_import(name = name + ".file", visibility = ["//visibility:private"], **import_attrs)
    cc_library(name = name, deps = [name + ".file", "cuda_headers"] + deps, linkopts = linkopts)

def _installed_targets(library_dir):
    cc_library(
        name = "cuda_headers",
        textual_hdrs = native.glob(["cuda/include/**"], allow_empty = True),
        includes = ["cuda/include", "cuda/include/cccl"],
    )

    # Programs load these from the toolkit's own folder, where they find each other and the
    # parts that they open as they run.
    shared = _libraries("cuda/lib64/*.so")
    shared.pop("cuda", None)
    for name, path in shared.items():
        _library(name, interface_library = path, system_provided = True, linkopts = ["-Wl,-rpath," + library_dir])

    # The driver's libraries have stubs to link against, which must not be found at run time.
    for name, path in _libraries("cuda/lib64/stubs/*.so").items():
        if name not in shared:
            _library("cuda_driver" if name == "cuda" else name, interface_library = path, system_provided = True)

    archives = _libraries("cuda/lib64/*.a")
    for name, path in archives.items():
        if not native.existing_rule(name):
            deps = [] if name in ("cudadevrt", "cudart_static", "culibos") else ["culibos"]
            _library(
                name,
                static_library = path,
                deps = [dep for dep in _ARCHIVE_DEPS.get(name, []) + deps if dep in archives],
                linkopts = ["-ldl", "-lpthread", "-lrt"],
            )

# buildifier: disable=unnamed-macro
def toolkit_targets(library_dir):
    """Declares them all.

    Args:
      library_dir: the absolute path of the toolkit's libraries.
    """

    # gpucc reaches the toolkit by its absolute path. As inputs, these make Bazel rebuild when it
    # changes. The headers are those that hold version numbers.
    native.filegroup(name = "compiler_deps", srcs = native.glob([
        "cuda/bin/*",
        "cuda/nvvm/**",
        "cuda/include/cuda_runtime_api.h",
        "cuda/include/**/__cccl/version.h",
        "cuda/lib64/libcudadevrt.a",
        "cuda/lib64/libcudart*",
    ], allow_empty = True))

    if not missing_toolkit_message:
        _installed_targets(library_dir)
    for name in ["cuda_headers"] + _WELL_KNOWN:
        if not native.existing_rule(name):
            unavailable(
                name = name,
                message = missing_toolkit_message or
                          "The CUDA toolkit in {} has no {}. Install it there, then run `bazel shutdown`.".format(cuda_path, name),
                tags = ["manual"],
            )
    for name, actual in _ALIASES.items():
        native.alias(name = name, actual = actual, tags = ["manual"])
