"""Makes @gpucc_sycl: links to the files of DPC++ or triSYCL, and what was learnt about it."""

load(":contents.bzl", "entries", "libraries", "link_into", "link_libraries", "link_tools", "write_package")
load(":find_compilers.bzl", "COMPILER_ATTRS", "COMPILER_VARIABLES")
load(":gpu_compiler.bzl", "describe_compiler", "missing_compiler", "named_compiler")
load(":programs.bzl", "absolute", "find_programs")
load(":variables.bzl", "first_set", "switch", "variable")

_SWITCHES = ["TF_NEED_SYCL", "TF_NEED_OPENCL_SYCL"]
_PLACES = ["GPUCC_SYCL_COMPILER", "SYCL_TOOLKIT_PATH", "TRISYCL_INCLUDE_DIR", "COMPUTECPP_TOOLKIT_PATH"]
_REMEDY = ("Set --repo_env=SYCL_TOOLKIT_PATH=DIR to the folder that holds DPC++'s bin/icpx, " +
           "or --repo_env=TRISYCL_INCLUDE_DIR=DIR to triSYCL's include folder.")
_LANGUAGE = ["-fsycl", "-x", "c++"]

def _find_dpcpp(repository_ctx, source):
    """Returns the compiler's path or None, and a problem or an empty string."""
    if source == "GPUCC_SYCL_COMPILER":
        return named_compiler(repository_ctx, source)
    if source == "COMPUTECPP_TOOLKIT_PATH":
        return None, "COMPUTECPP_TOOLKIT_PATH is set, but ComputeCpp is discontinued. " + _REMEDY
    folder = variable(repository_ctx, source)
    for name in [folder + "/bin/icpx", folder + "/bin/clang++"] if folder else ["icpx"]:
        found = find_programs(repository_ctx, name)
        if found:
            return found[0], ""
    return None, "There is no DPC++ {}. {}".format("in " + folder if folder else "on PATH", _REMEDY)

def _describe_dpcpp(repository_ctx, source):
    dpcpp, problem = _find_dpcpp(repository_ctx, source)
    if problem:
        return {"sycl_compiler": missing_compiler(problem)}
    helpers = ["clang-offload-bundler", "clang-offload-wrapper", "llvm-link", "llvm-spirv", "sycl-post-link"]
    compiler = describe_compiler(repository_ctx, _LANGUAGE, {"sycl-compiler": dpcpp}, [dpcpp], _REMEDY, helpers)

    # The compiler may be a script, so its installation is where it finds its headers.
    found = {}
    for folder in [repository_ctx.path(folder) for folder in compiler.get("include_dirs", [])]:
        if repository_ctx.path("{}/sycl/sycl.hpp".format(folder)).exists:
            link_into(repository_ctx, entries(folder, ("CL", "std", "sycl", "ur_")), "sycl/include")
            found = libraries(folder.dirname.get_child("lib"), "libsycl.so")
            break
    return {"sycl_compiler": compiler, "sycl_library_dirs": link_libraries(repository_ctx, found, "sycl/lib")}

def _describe_trisycl(repository_ctx):
    folder = absolute(repository_ctx, variable(repository_ctx, "TRISYCL_INCLUDE_DIR"))
    headers = entries(folder, ("CL", "SYCL", "sycl", "triSYCL"))
    if not headers:
        return {"sycl_compiler": missing_compiler("There is no triSYCL in {}. {}".format(folder, _REMEDY))}
    link_into(repository_ctx, headers, "sycl/include")
    link_tools(repository_ctx, headers)
    return {"sycl_compiler": describe_compiler(repository_ctx, _LANGUAGE, {"trisycl-path": folder}, [], _REMEDY)}

def _gpucc_sycl_impl(repository_ctx):
    needed = switch(repository_ctx, _SWITCHES)
    source = first_set(repository_ctx, _PLACES)
    facts = {
        "sycl_compiler": missing_compiler("SYCL is off. " + (_REMEDY if needed == None else "Set --repo_env=TF_NEED_SYCL=1.")),
        "sycl_is_needed": bool(needed),
        "sycl_library_dirs": {},
    }
    if needed or (needed == None and source):
        facts.update(_describe_trisycl(repository_ctx) if source == "TRISYCL_INCLUDE_DIR" else _describe_dpcpp(repository_ctx, source))
    write_package(repository_ctx, "sycl_targets", facts)

gpucc_sycl = repository_rule(
    implementation = _gpucc_sycl_impl,
    attrs = COMPILER_ATTRS,
    environ = COMPILER_VARIABLES + _SWITCHES + _PLACES,
    configure = True,
    local = True,
)
