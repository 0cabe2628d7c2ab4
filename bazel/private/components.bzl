"""The components that NVIDIA publishes as archives, and the libraries in each."""

# NVIDIA's name for the platform of each of @platforms//cpu's processors.
PLATFORMS = {"aarch64": "linux-sbsa", "x86_64": "linux-x86_64"}

def _component(key, libraries = [], includes = []):
    """`key` is its name in a manifest. Its headers include those of the components in `includes`."""
    return struct(key = key, libraries = libraries, includes = includes)

_NPP = ["npp" + part for part in "c ial icc idei if ig im ist isu itc s".split(" ")]

# Each has a repository for each processor, which Bazel fetches only if the build depends on it.
COMPONENTS = {
    "cublas": _component("libcublas", ["cublas", "cublasLt", "nvblas"]),
    "cudnn": _component("cudnn", ["cudnn"]),
    "cufft": _component("libcufft", ["cufft", "cufftw"]),
    "cufile": _component("libcufile", ["cufile"]),
    "culibos": _component("cuda_culibos", ["culibos"]),
    "cupti": _component("cuda_cupti", ["cupti"]),
    "curand": _component("libcurand", ["curand"]),
    "cusolver": _component("libcusolver", ["cusolver", "cusolverMg"], ["cublas", "cusparse"]),
    "cusparse": _component("libcusparse", ["cusparse"]),
    "nccl": _component("nccl", ["nccl"]),
    "npp": _component("libnpp", _NPP),
    "nvfatbin": _component("libnvfatbin", ["nvfatbin"]),
    "nvjitlink": _component("libnvjitlink", ["nvJitLink"]),
    "nvjpeg": _component("libnvjpeg", ["nvjpeg"]),
    "nvml": _component("cuda_nvml_dev", ["nvidia-ml"]),
    "nvptxcompiler": _component("libnvptxcompiler", ["nvptxcompiler"]),
    "nvrtc": _component("cuda_nvrtc", ["nvrtc"]),
    "nvtx": _component("cuda_nvtx"),
    "profiler_api": _component("cuda_profiler_api"),
}

# The compiler and the runtime share one repository, since nvcc wants them in one folder.
CORE = "core"

# Before CUDA 13, these came inside the compiler's and the runtime's archives.
ONCE_IN_CORE = ["culibos", "nvptxcompiler"]

# What a library loads or calls besides the driver. An archive's needs all end in _static.
_NEEDS = {
    "cublas": ["cublasLt"],
    "cudnn": ["cublas", "nvrtc"],
    "cufftw": ["cufft"],
    "cusolver": ["cusolver_lapack", "cusolver_metis", "cublas", "cusparse"],
    "cusolverMg": ["cusolver"],
    "cusparse": ["nvJitLink"],
    "nvJitLink": ["nvptxcompiler"],
    "nvblas": ["cublas"],
    "nvrtc": ["nvrtc-builtins", "nvptxcompiler"],
} | {name: ["nppc"] for name in _NPP[1:]}

def needs_of(library, is_archive):
    """Lists the libraries that one needs, of which a given toolkit may lack some.

    Args:
      library: NAME, of libNAME.so or libNAME.a.
      is_archive: whether it is the latter.

    Returns:
      Their names.
    """
    needs = _NEEDS.get(library.removesuffix("_static"), [])
    if not is_archive:
        return [name for name in needs if name != "nvptxcompiler"]  # It is only ever an archive.
    return [name + "_static" for name in needs] + ([] if library in ("cudadevrt", "cudart_static", "culibos") else ["culibos"])

def targets_of(component):
    """Returns the names of the targets that a component's repository always has."""
    if component == CORE:
        return ["cuda_driver", "cuda_headers", "cudadevrt", "cudart", "cudart_static", "tensorflow_headers"]
    return [component + "_headers"] + [name + kind for name in COMPONENTS[component].libraries for kind in ("", "_static")]

def repository_of(component, cpu):
    return "gpucc_cuda_{}_{}".format(component, cpu)

# Other names for targets of @local_cuda.
ALIASES = {
    "cub": "cuda_headers",
    "cuda": "cuda_driver",
    "cuda_runtime": "cudart",
    "cuda_runtime_static": "cudart_static",
    "cuda_stub": "cuda_driver",
    "libcudacxx": "cuda_headers",
    "thrust": "cuda_headers",
}

# @local_cuda has these whatever the toolkit holds, so that a query works on any machine.
WELL_KNOWN = [name for component in [CORE] + COMPONENTS.keys() for name in targets_of(component)]
