"""CUDA for BUILD files in TensorFlow's style. docs/bazel-tensorflow.md describes the symbols."""

load("@gpucc//bazel/private:archs.bzl", "code_flag", "codes_of_capabilities")
load("@gpucc//bazel/private:quoting.bzl", "quote_option")
load("@gpucc//bazel/private:tensorflow.bzl", "choose", "gpu_library", "require")
load("@local_cuda//:defs.bzl", "cuda_capabilities", "cuda_default_target", "cuda_downloads", "cuda_is_needed", "cuda_path", "cuda_version", "missing_toolkit_message", "variables_problem")
load("@rules_cc//cc:defs.bzl", "cc_library")

require(cuda_is_needed, missing_toolkit_message or variables_problem)

_ENABLED = Label("//:is_cuda_enabled")

_TARGETS = [code_flag(code) for code in codes_of_capabilities(cuda_capabilities)]

# A downloaded toolkit's folder depends on the processor, so it is left to the toolchain.
_TOOLKIT = [] if cuda_downloads else [quote_option("--cuda-path=" + cuda_path)]

# What TensorFlow's code expects of nvcc 13, whose defaults differ from those before.
_SINCE_CUDA_13 = ["--static-global-template-stub=false", "--device-entity-has-hidden-visibility=false"]

def if_cuda(if_true, if_false = []):
    return choose(_ENABLED, if_true, if_false)

def if_cuda_exec(if_true, if_false = []):
    return if_cuda(if_true, if_false)

def if_cuda_clang(if_true, if_false = []):
    return choose(Label("//cuda:using_clang"), if_true, if_false)

def if_cuda_clang_opt(if_true, if_false = []):
    return choose(Label("//cuda:using_clang_opt"), if_true, if_false)

def cuda_compiler(if_cuda_clang, if_nvcc, neither = []):
    return select({
        Label("//cuda:using_clang"): if_cuda_clang,
        Label("//cuda:using_nvcc"): if_nvcc,
        "//conditions:default": neither,
    })

def is_cuda_configured():
    return cuda_is_needed

def if_cuda_is_configured(x, no_cuda = []):
    return x if cuda_is_needed else no_cuda

def _numbers(version):
    return [int(part) for part in version.replace("_", ".").split(".")]

def if_cuda_newer_than(wanted_ver, if_true, if_false = []):
    """Tests that CUDA is configured and is at least a version such as "12_3"."""
    return if_true if cuda_is_needed and _numbers(cuda_version) >= _numbers(wanted_ver) else if_false

def cuda_gpu_architectures():
    """Returns a list of sm_N for machine code, and compute_N for machine code and PTX."""
    default = [cuda_default_target.replace("sm_", "compute_")] if cuda_is_needed and cuda_default_target else []
    return list(cuda_capabilities or default)

def cuda_default_copts():
    """Returns the options that compile a target's sources as CUDA, if CUDA is on."""
    common = ["-x", "cuda", "-DGOOGLE_CUDA=1", "-fPIC"] + _TOOLKIT + ["-Xcuda-fatbinary=--compress-all"]
    nvcc = ["--expt-relaxed-constexpr"] + if_cuda_newer_than("13_0", _SINCE_CUDA_13)
    return if_cuda(common + _TARGETS) + cuda_compiler(if_cuda_clang = [], if_nvcc = nvcc) + if_cuda_clang_opt(["-O3"])

def cuda_library(name, **attrs):
    """A cc_library with cuda_default_copts() and the toolkit's headers."""
    gpu_library(_ENABLED, Label("//cuda:implicit_deps"), cuda_default_copts(), [], dict(attrs, name = name))

def cuda_header_library(name, hdrs, include_prefix = None, strip_include_prefix = None, deps = [], **attrs):
    """Headers that can be included both through `include_prefix` and through `includes`."""
    cc_library(
        name = name + "_virtual",
        hdrs = hdrs,
        include_prefix = include_prefix,
        strip_include_prefix = strip_include_prefix,
        deps = deps,
        testonly = attrs.get("testonly"),
        tags = ["manual"],
        visibility = ["//visibility:private"],
    )
    cc_library(name = name, textual_hdrs = hdrs, deps = deps + [name + "_virtual"], **attrs)
