"""The targets of @local_cuda."""

load("@local_cuda//:defs.bzl", "cuda_library_dirs", "cuda_path", "missing_cudnn_message", "missing_toolkit_message")
load("@rules_cc//cc:defs.bzl", "cc_library")
load(":libraries.bzl", "header_library", "imported_library", "library_files", "shared_library", "unavailable_unless_declared")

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

def _headers(name):
    return ["cudnn_headers" if name.startswith("cudnn") else "cuda_headers"]

def _header_targets():
    header_library("cuda_headers", "cuda/include", ["cuda/include/cccl"])
    header_library("tensorflow_headers", "tensorflow", deps = ["cuda_headers"])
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
            deps = [] if name in ("cudadevrt", "cudart_static", "culibos") else ["culibos"]
            imported_library(
                name,
                static_library = path,
                deps = [dep for dep in _ARCHIVE_DEPS.get(name, []) + deps if dep in archives] + _headers(name),
                linkopts = ["-ldl", "-lpthread", "-lrt"],
            )

# buildifier: disable=unnamed-macro
def toolkit_targets():
    """Declares them all."""
    native.filegroup(name = "compiler_deps", srcs = native.glob(["machine/**"], allow_empty = True))
    if not missing_toolkit_message:
        _header_targets()
        _library_targets()
    unavailable_unless_declared(["cudnn", "cudnn_headers"], missing_cudnn_message)
    for name in ["cuda_headers", "tensorflow_headers"] + _WELL_KNOWN:
        absent = "The CUDA toolkit in {} has no {}. Install it there, then run `bazel shutdown`.".format(cuda_path, name)
        unavailable_unless_declared([name], missing_toolkit_message or absent)
    for name, actual in _ALIASES.items():
        native.alias(name = name, actual = actual, tags = ["manual"])
