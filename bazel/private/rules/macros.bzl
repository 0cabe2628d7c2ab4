"""The cc_* rules, with their sources compiled as CUDA, HIP or SYCL."""

load("@local_cuda//:defs.bzl", "cuda_downloads")
load("@rules_cc//cc:defs.bzl", "cc_binary", "cc_library", "cc_test")
load("//toolchain_configs/bazel:cuda_features.bzl", "GPUCC_FEATURE", "HOST_ONLY_FEATURES_OFF", "RULE_FEATURES")
load(":cc_sources.bzl", "cc_sources")
load(":options.bzl", "cuda_options", "hip_options", "sycl_options")
load(":split_targets.bzl", "UNSPLIT", "split_sources")

_RUNTIME_IS_SHARED = Label("//bazel/private:runtime_is_shared")
_SPLIT_TARGETS = Label("//bazel/private:split_targets")

_CUDA = struct(options = cuda_options, attrs = ["archs", "host_copts", "ptxasopts", "rdc"], features = RULE_FEATURES)
_HIP = struct(options = hip_options, attrs = ["archs", "host_copts", "rdc"], features = [GPUCC_FEATURE])
_SYCL = struct(options = sycl_options, attrs = [], features = [GPUCC_FEATURE])

_INHERITED_ATTRS = [
    "compatible_with",
    "exec_compatible_with",
    "restricted_to",
    "target_compatible_with",
    "testonly",
]

_TEST_ATTRS = ["env_inherit", "flaky", "local", "shard_count", "size", "timeout"]

def _is_select(value):
    return type(value) == "select"

def _is_plain_file(src):
    """Only a file name is sure to be what its suffix says, and cc_* rules take no .hip file."""
    name = str(src).rpartition(":")[2].rpartition("/")[2]
    return "." in name and not name.endswith(".hip")

def _splittable_srcs(cc_rule, name, attrs, archs, helper_attrs):
    """Returns the target's `srcs`, in which split_targets puts objects in place of the sources."""
    headers = [src for src in attrs["srcs"] if str(src).rpartition(".")[2] in ("h", "hh", "hpp", "hxx", "inc", "inl")]
    sources = [src for src in attrs["srcs"] if src not in headers]
    if not sources:
        return headers
    copy = {key: value for key, value in attrs.items() if key not in _TEST_ATTRS} | helper_attrs
    copy["features"] = attrs["features"] + ["-compiler_param_file"]
    (cc_library if cc_rule == cc_library else cc_binary)(name = name + UNSPLIT, **copy)
    split_sources(
        name = name + ".gpu_split",
        srcs = sources,
        archs = archs,
        exec_properties = attrs.get("exec_properties"),
        features = attrs["features"],
        implementation_deps = attrs.get("implementation_deps"),
        unsplit = name + UNSPLIT,
        **(helper_attrs | {"tags": depset(["manual"] + list(attrs.get("tags") or [])).to_list()})
    )
    return headers + select({_SPLIT_TARGETS: [name + ".gpu_split"], "//conditions:default": sources})

def _declare(cc_rule, language, name, attrs):
    helper_attrs = {key: attrs[key] for key in _INHERITED_ATTRS if key in attrs}
    helper_attrs.update(tags = ["manual"], visibility = ["//visibility:private"])
    own_attrs = {key: attrs.pop(key) for key in language.attrs if key in attrs}
    if cc_rule != cc_library:
        own_attrs["is_program"] = True
    if type(own_attrs.get("archs")) == "string":
        own_attrs["archs"] = [own_attrs["archs"]]

    def given(key):
        value = attrs.pop(key, None)
        if value == None:
            return []
        return value if _is_select(value) else list(value)

    srcs = given("srcs")
    features = given("features")
    options = name + ".gpu_options"
    language.options(name = options, srcs = srcs, features = features, **dict(helper_attrs, **own_attrs))
    if _is_select(srcs) or not all([_is_plain_file(src) for src in srcs]):
        cc_sources(name = name + ".gpu_srcs", srcs = srcs, **helper_attrs)
        srcs = [name + ".gpu_srcs"]

    # The device link reads machine code, which a ThinLTO object does not have.
    features_off = HOST_ONLY_FEATURES_OFF + ["-use_header_modules"] + (["-thin_lto"] if own_attrs.get("rdc") else [])
    attrs.update(
        srcs = [src for src in srcs if not str(src).endswith(".cuh")],
        copts = ["$(GPUCC_COPTS)"] + given("copts"),
        deps = given("deps") + [options],
        features = features + language.features + features_off,
        toolchains = given("toolchains") + [options],
    )
    if language == _CUDA:
        attrs["srcs"] = _splittable_srcs(cc_rule, name, attrs, own_attrs.get("archs"), helper_attrs)
    cc_rule(name = name, **attrs)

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
    if cuda_downloads:
        attrs["additional_compiler_inputs"] = (attrs.get("additional_compiler_inputs") or []) + [Label("@local_cuda//:compile_files")]
    _declare(cc_library, _CUDA, name, attrs)

def cuda_binary(name, **attrs):
    """A cc_binary whose sources are CUDA.

    Args:
      name: the target's name.
      **attrs: those of cc_binary, and `archs`, `rdc`, `host_copts` and `ptxasopts`.
    """
    _declare(cc_binary, _CUDA, name, attrs)

def cuda_test(name, **attrs):
    """A cc_test whose sources are CUDA.

    Args:
      name: the target's name.
      **attrs: those of cc_test, and `archs`, `rdc`, `host_copts` and `ptxasopts`.
    """
    _declare(cc_test, _CUDA, name, dict({"testonly": True}, **attrs))

def hip_library(name, **attrs):
    """A cc_library whose sources are HIP.

    Args:
      name: the target's name.
      **attrs: those of cc_library, and `archs`, `rdc` and `host_copts`.
    """
    if attrs.get("rdc") or _is_select(attrs.get("rdc")):
        attrs["linkstatic"] = True
    _declare(cc_library, _HIP, name, attrs)

def sycl_library(name, **attrs):
    """A cc_library whose sources are SYCL. It is static, since its device code is linked with the program's.

    Args:
      name: the target's name.
      **attrs: those of cc_library.
    """
    _declare(cc_library, _SYCL, name, dict(attrs, linkstatic = True))
