"""Finds gpucc and the host compiler."""

load(":probe.bzl", "probe")
load(":programs.bzl", "find_programs", "run", "watch")
load(":variables.bzl", "first_set", "variable")

_HOST_VARIABLES = ["GCC_HOST_COMPILER_PATH", "HOST_C_COMPILER", "HOST_CXX_COMPILER", "CC"]

COMPILER_VARIABLES = ["GPUCC", "PATH"] + _HOST_VARIABLES

COMPILER_ATTRS = {
    "compiler": attr.label(doc = "The host compiler, as a file in a repository."),
    "compiler_path": attr.string(doc = "The host compiler's name or path on this machine."),
    "gpucc": attr.label(doc = "A downloaded gpucc."),
}

_GPUCC_NAMES = ["gpucc", "gpu++", "gpucc-nvcc"]

def installed_gpucc(repository_ctx):
    """Returns GPUCC, else CC if that names gpucc, else "gpucc"."""
    cc = variable(repository_ctx, "CC")
    return variable(repository_ctx, "GPUCC") or (cc if cc.rpartition("/")[2] in _GPUCC_NAMES else "gpucc")

def find_gpucc(repository_ctx):
    """Finds GPUCC, else the downloaded one, else an installed one.

    Args:
      repository_ctx: the context of a rule with COMPILER_ATTRS, and COMPILER_VARIABLES in its `environ`.

    Returns:
      Its real path.
    """
    if repository_ctx.attr.gpucc and not variable(repository_ctx, "GPUCC"):
        return repository_ctx.path(repository_ctx.attr.gpucc).realpath
    name = installed_gpucc(repository_ctx)
    found = find_programs(repository_ctx, name)
    if not found:
        fail("Cannot find gpucc as '{}'. Put it on PATH, download it with gpu.prebuilt(), or set --repo_env=GPUCC=/path/to/gpucc.".format(name))
    return found[0].realpath

def find_host_compiler(repository_ctx, gpucc):
    """Finds what the attributes name, else TensorFlow's variables or CC unless that is gpucc, else gcc.

    Args:
      repository_ctx: as for find_gpucc.
      gpucc: gpucc's real path.

    Returns:
      Its path.
    """
    if repository_ctx.attr.compiler:
        return repository_ctx.path(repository_ctx.attr.compiler)
    source = first_set(repository_ctx, _HOST_VARIABLES) or "CC"
    cc = repository_ctx.attr.compiler_path or variable(repository_ctx, source)
    for name in [cc, "gcc"] if cc and cc.rpartition("/")[2] not in _GPUCC_NAMES else ["gcc"]:
        found = find_programs(repository_ctx, name)
        for path in found:
            if path.realpath != gpucc and path.realpath.basename not in _GPUCC_NAMES:
                watch(repository_ctx, path)
                return path
        if not found:
            break
    where = "compiler_path" if repository_ctx.attr.compiler_path else "--repo_env=" + source
    fail("Cannot find the host compiler '{}'. Set {} to the name or path of a gcc or clang.".format(name, where))

def is_clang(repository_ctx, host):
    return "__clang__" in run(repository_ctx, {}, [host, "-E", "-dM", "-x", "c", "/dev/null"]).stdout

def path_flags(for_clang):
    """Without these, headers that Bazel linked into place show up under their real paths."""
    return ["-no-canonical-prefixes"] if for_clang else ["-fno-canonical-system-headers"]

def probe_gpu_compiler(repository_ctx, arguments, helpers = []):
    """Describes the compiler that gpucc runs for a GPU language.

    Args:
      repository_ctx: as for find_gpucc.
      arguments: gpucc's options that choose the language and the compiler.
      helpers: as for `probe`.

    Returns:
      What `probe` does.
    """
    gpucc = find_gpucc(repository_ctx)
    watch(repository_ctx, gpucc)
    host = find_host_compiler(repository_ctx, gpucc)
    environment = {"GPUCC_CACHE": "0", "GPUCC_CONFIG": "/dev/null", "GPUCC_HOST_COMPILER": host}
    return probe(repository_ctx, environment, [gpucc] + path_flags(is_clang(repository_ctx, host)) + arguments, helpers)
