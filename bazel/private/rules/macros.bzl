"""cuda_library, cuda_binary and cuda_test: the cc_* rules, with their sources compiled as CUDA."""

load("@rules_cc//cc:defs.bzl", "cc_binary", "cc_library", "cc_test")
load("//toolchain_configs/bazel:cuda_features.bzl", "RULE_FEATURES")
load(":cuda_options.bzl", "cuda_options")
load(":without_cuh.bzl", "without_cuh")

_RUNTIME_IS_SHARED = Label("//bazel/private:runtime_is_shared")

_CUDA_ATTRS = ["archs", "host_copts", "ptxasopts", "rdc"]
_INHERITED_ATTRS = [
    "compatible_with",
    "exec_compatible_with",
    "restricted_to",
    "target_compatible_with",
    "testonly",
]

def _is_select(value):
    return type(value) == "select"

def _declare(cc_rule, name, attrs):
    helper_attrs = {key: attrs[key] for key in _INHERITED_ATTRS if key in attrs}
    helper_attrs.update(tags = ["manual"], visibility = ["//visibility:private"])
    cuda_attrs = {key: attrs.pop(key) for key in _CUDA_ATTRS if key in attrs}
    if type(cuda_attrs.get("archs")) == "string":
        cuda_attrs["archs"] = [cuda_attrs["archs"]]

    def given(key):
        value = attrs.pop(key, None)
        if value == None:
            return []
        return value if _is_select(value) else list(value)

    srcs = given("srcs")
    features = given("features")
    options = name + ".cuda_options"
    cuda_options(name = options, srcs = srcs, features = features, **dict(helper_attrs, **cuda_attrs))

    # Only a plain file name is sure to be what its suffix says.
    if _is_select(srcs) or [src for src in srcs if "." not in str(src).rpartition(":")[2]]:
        without_cuh(name = name + ".cuda_srcs", srcs = srcs, **helper_attrs)
        srcs = [name + ".cuda_srcs"]
    cc_rule(
        name = name,
        srcs = [src for src in srcs if not str(src).endswith(".cuh")],
        copts = ["$(GPUCC_COPTS)"] + given("copts"),
        deps = given("deps") + [options],
        features = features + RULE_FEATURES + ["-parse_headers", "-use_header_modules"],
        toolchains = given("toolchains") + [options],
        **attrs
    )

def cuda_library(name, **attrs):
    """A cc_library whose sources are CUDA.

    Args:
      name: the target's name.
      **attrs: those of cc_library, and `archs`, `rdc`, `host_copts` and `ptxasopts`.
    """

    # Bazel links a library's .so without its dependencies. That would leave device symbols
    # unresolved, or bring in a second runtime beside the program's static one.
    linkstatic = attrs.get("linkstatic")
    if linkstatic or attrs.get("rdc") or _is_select(linkstatic) or _is_select(attrs.get("rdc")):
        attrs["linkstatic"] = True
    else:
        attrs["linkstatic"] = select({_RUNTIME_IS_SHARED: False, "//conditions:default": True})
    _declare(cc_library, name, attrs)

def cuda_binary(name, **attrs):
    """A cc_binary whose sources are CUDA.

    Args:
      name: the target's name.
      **attrs: those of cc_binary, and `archs`, `rdc`, `host_copts` and `ptxasopts`.
    """
    _declare(cc_binary, name, attrs)

def cuda_test(name, **attrs):
    """A cc_test whose sources are CUDA.

    Args:
      name: the target's name.
      **attrs: those of cc_test, and `archs`, `rdc`, `host_copts` and `ptxasopts`.
    """
    _declare(cc_test, name, dict({"testonly": True}, **attrs))
