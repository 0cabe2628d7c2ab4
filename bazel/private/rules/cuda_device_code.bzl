"""A rule that yields PTX, cubin or fatbin files, for programs that load GPU code as they run."""

load("@rules_cc//cc:action_names.bzl", "ACTION_NAMES")
load("@rules_cc//cc:defs.bzl", "CcInfo", "cc_common")
load("//bazel/private:settings.bzl", "cuda_flags")
load(":compile.bzl", "CUDA_ATTRS", "configure_cuda", "run_gpucc")
load(":toolchain.bzl", "CC_TOOLCHAINS")

_SOURCE_EXTENSIONS = ["cu", "cc", "cpp", "cxx"]

def _variants(ctx, codes):
    """Maps the suffix of each output of one source to its codes. Only a fatbin holds several."""
    format = ctx.attr.format
    if format == "fatbin" or not codes:
        return {"." + format: codes}
    by_arch = {}
    for code in codes:
        if code.name in ("all", "all-major"):
            fail("A {} file has one target, so '{}' will not do. List the targets in archs.".format(format, code.name))
        if format == "ptx":
            name = (code.source or code.name).replace("sm_", "compute_").replace("lto_", "compute_")
            by_arch[name] = struct(name = name, source = None)
        elif not code.name.startswith(("compute_", "lto_")):
            by_arch[code.name] = code
    if not by_arch:
        fail("A cubin needs a real target. Add one such as sm_80 to archs.")
    if len(by_arch) == 1:
        return {"." + format: by_arch.values()}
    return {".{}.{}".format(name, format): [code] for name, code in by_arch.items()}

def _roots(ctx):
    """Returns the folders that a cc_library in the same repository would search."""
    root = ctx.label.workspace_root
    return [root, ctx.bin_dir.path + "/" + root] if root else [".", ctx.bin_dir.path]

def _compile(ctx, cuda, context, source, codes, output):
    copts = [ctx.expand_make_variables("copts", copt, {}) for copt in ctx.attr.copts]
    variables = cc_common.create_compile_variables(
        feature_configuration = cuda.features,
        cc_toolchain = cuda.toolchain,
        user_compile_flags = ctx.fragments.cpp.copts + ctx.fragments.cpp.cxxopts +
                             cuda_flags(cuda.settings, codes) + cuda.flags + copts,
        include_directories = context.includes,
        quote_include_directories = depset(_roots(ctx), transitive = [context.quote_includes]),
        system_include_directories = depset(transitive = [
            context.system_includes,
            getattr(context, "external_includes", depset()),
        ]),
        preprocessor_defines = depset(ctx.attr.defines, transitive = [context.defines]),
    )
    line = cc_common.get_memory_inefficient_command_line(
        action_name = ACTION_NAMES.cpp_compile,
        feature_configuration = cuda.features,
        variables = variables,
    )
    run_gpucc(
        ctx,
        cuda,
        line + ["--" + ctx.attr.format, source, "-o", output],
        depset(ctx.files.srcs + ctx.files.hdrs, transitive = [context.headers]),
        outputs = [output],
        mnemonic = "CudaDeviceCode",
        progress_message = "Compiling %{output}",
    )

def _cuda_device_code_impl(ctx):
    cuda = configure_cuda(ctx)
    context = cc_common.merge_cc_infos(cc_infos = [dep[CcInfo] for dep in ctx.attr.deps]).compilation_context
    outputs = {}
    for source in ctx.files.srcs:
        if source.extension not in _SOURCE_EXTENSIONS:
            continue
        for suffix, codes in _variants(ctx, cuda.codes).items():
            path = "{}/{}{}".format(ctx.label.name, source.basename.rpartition(".")[0], suffix)
            if path in outputs:
                fail("Two sources would both give {}. Rename one, or give it a target of its own.".format(path))
            outputs[path] = ctx.actions.declare_file(path)
            _compile(ctx, cuda, context, source, codes, outputs[path])
    if not outputs:
        fail("srcs has nothing to compile. Add a .cu file.")
    return [DefaultInfo(files = depset(outputs.values()), runfiles = ctx.runfiles(outputs.values()))]

cuda_device_code = rule(
    implementation = _cuda_device_code_impl,
    doc = "Compiles each source to NAME/STEM.FORMAT, or to NAME/STEM.TARGET.FORMAT if that takes several files.",
    attrs = dict(
        CUDA_ATTRS,
        srcs = attr.label_list(mandatory = True, allow_files = True, doc = "Sources and private headers."),
        hdrs = attr.label_list(allow_files = True, doc = "Headers."),
        deps = attr.label_list(providers = [CcInfo], doc = "Libraries whose headers the sources include."),
        copts = attr.string_list(doc = "Options for gpucc, one word each."),
        defines = attr.string_list(doc = "Macros to define."),
        format = attr.string(default = "ptx", values = ["ptx", "cubin", "fatbin"]),
    ),
    fragments = ["cpp"],
    toolchains = CC_TOOLCHAINS,
)
