"""The targets of @gpucc_rocm."""

load("@gpucc_rocm//:defs.bzl", "hip_compiler", "rocm_library_dirs")
load(":gpu_compiler.bzl", "local_compiler")
load(":libraries.bzl", "header_library", "library_files", "shared_library", "unavailable_unless_declared")

# These have a target even when they are not installed, so that a query works on any machine.
ROCM_LIBRARIES = ["hipblas", "hipfft", "hiprand", "hipsolver", "hipsparse", "miopen", "rccl", "rocblas", "rocsolver"]

# buildifier: disable=unnamed-macro
def rocm_targets():
    """Declares them all."""
    local_compiler(hip_compiler)
    problem = hip_compiler.get("problem")
    if not problem:
        # A host compiler must be told which vendor HIP's headers are for.
        header_library("rocm_headers", "rocm/include", defines = ["__HIP_PLATFORM_AMD__"])
        for name, path in library_files("rocm/lib/*.so").items():
            shared_library(name.lower(), path, rocm_library_dirs, ["rocm_headers"])
    for name in ["amdhip64", "rocm_headers"] + ROCM_LIBRARIES:
        unavailable_unless_declared([name], problem or "ROCm has no {}. Install it, then run `bazel shutdown`.".format(name))
