"""Adds the `cuda` feature to a toolchain whose compiler is a plain gcc or clang."""

load("@local_cuda//:defs.bzl", "cuda_include_dirs")
load("@rules_cc//cc:cc_toolchain_config_lib.bzl", "action_config", "tool", "with_feature_set")
load("//bazel:settings.bzl", "CudaSettingsInfo", "GpuCompilerInfo", "GpuccInfo")
load(":actions.bzl", "LINKS", "SOURCE_COMPILES")
load(":cuda_features.bzl", "GPUCC_FEATURE", "cuda_features", "environment_feature")

GPU_TOOLS = [Label("@local_cuda//:compiler_deps"), Label("//bazel/private:gpu_compilers")]

def _file_tool(file, with_features = []):
    """What tool(tool = file) gives. Bazel has long taken it, but older rules_cc lack the argument."""
    return struct(type_name = "tool", tool = file, path = None, with_features = with_features, execution_requirements = [])

def cuda_toolchain_config(cuda_toolchain_info, compiler_path, link = False):
    """Returns what to add to the arguments of create_cc_toolchain_config_info.

    Args:
      cuda_toolchain_info: the target @rules_cuda//cuda:cuda_toolchain_info.
      compiler_path: the absolute path of the toolchain's compiler. It goes on compiling targets
        with no GPU code, and is gpucc's host compiler for the others.
      link: whether links go through gpucc too, as `rdc = True` and SYCL need.

    Returns:
      A struct of `features`, `action_configs` and `cxx_builtin_include_directories`.
    """
    gpucc = cuda_toolchain_info[GpuccInfo].file
    gpu_compilers = cuda_toolchain_info[GpuCompilerInfo]
    settings = cuda_toolchain_info[CudaSettingsInfo]
    compilers = [_file_tool(gpucc, [with_feature_set(["cuda"]), with_feature_set([GPUCC_FEATURE])]), tool(path = compiler_path)]
    return struct(
        features = cuda_features(settings) + [environment_feature(compiler_path, gpu_compilers, settings, link)],
        action_configs = [action_config(name, enabled = True, tools = compilers) for name in SOURCE_COMPILES] +
                         [action_config(name, enabled = True, tools = [_file_tool(gpucc)]) for name in LINKS if link],
        cxx_builtin_include_directories = cuda_include_dirs + gpu_compilers.include_dirs,
    )

def cuda_compiler_deps():
    """Returns the labels to add to the toolchain's files, those of its linker too if `link` is set."""
    return [Label("@gpucc_toolchain//:bin/gpucc")] + GPU_TOOLS
