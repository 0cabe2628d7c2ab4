"""Finds gpucc and the host compiler, and asks them what a cc_toolchain must know."""

load(":probe.bzl", "probe")
load(":programs.bzl", "find_programs", "run", "watch")
load(":variables.bzl", "first_set", "variable")

_HOST_VARIABLES = ["GCC_HOST_COMPILER_PATH", "HOST_C_COMPILER", "HOST_CXX_COMPILER", "CC"]

COMPILER_VARIABLES = ["GPUCC", "PATH"] + _HOST_VARIABLES

_GPUCC_NAMES = ["gpucc", "gpu++", "gpucc-nvcc"]

def find_gpucc(repository_ctx):
    """Finds GPUCC, else CC if that names gpucc, else gpucc on PATH.

    Args:
      repository_ctx: the context of a rule with COMPILER_VARIABLES in its `environ`.

    Returns:
      Its real path.
    """
    cc = variable(repository_ctx, "CC")
    name = variable(repository_ctx, "GPUCC") or (cc if cc.rpartition("/")[2] in _GPUCC_NAMES else "gpucc")
    found = find_programs(repository_ctx, name)
    if not found:
        fail("Cannot find gpucc as '{}'. Put it on PATH, or set --repo_env=GPUCC=/path/to/gpucc.".format(name))
    return found[0].realpath

def find_host_compiler(repository_ctx, gpucc):
    """Finds what TensorFlow's variables or CC name, unless that is gpucc, else gcc.

    Args:
      repository_ctx: the context of a rule with COMPILER_VARIABLES in its `environ`.
      gpucc: gpucc's real path.

    Returns:
      Its path.
    """
    source = first_set(repository_ctx, _HOST_VARIABLES) or "CC"
    cc = variable(repository_ctx, source)
    for name in [cc, "gcc"] if cc and cc.rpartition("/")[2] not in _GPUCC_NAMES else ["gcc"]:
        found = find_programs(repository_ctx, name)
        for path in found:
            if path.realpath != gpucc and path.realpath.basename not in _GPUCC_NAMES:
                watch(repository_ctx, path)
                return path
        if not found:
            break
    fail("Cannot find the host compiler '{}'. Set --repo_env={} to the name or path of a gcc or clang.".format(name, source))

def _tool(repository_ctx, host, name):
    """Returns the path of a program that goes with the host compiler, or None."""
    answer = run(repository_ctx, {}, [host, "-print-prog-name=" + name]).stdout.strip()
    if answer.startswith("/") and repository_ctx.path(answer).exists:
        return repository_ctx.path(answer)
    return (find_programs(repository_ctx, name) + [None])[0]

def _linker(repository_ctx, host, is_clang):
    """Returns the name of a linker that has --start-lib, as Bazel's own toolchain uses, or ""."""
    repository_ctx.file("probe.c", "int main(void) { return 0; }\n", executable = False)
    working = ""

    # lld cannot load gcc's LTO plugin.
    for name in ["lld", "gold"] if is_clang else ["gold", "lld"]:
        arguments = [host, "probe.c", "-o", "/dev/null", "-fuse-ld=" + name, "-Wl,--start-lib", "-Wl,--end-lib"]
        if run(repository_ctx, {}, arguments).return_code == 0:
            working = name
            break
    repository_ctx.delete("probe.c")
    return working

def _is_clang(repository_ctx, host):
    return "__clang__" in run(repository_ctx, {}, [host, "-E", "-dM", "-x", "c", "/dev/null"]).stdout

def _path_flags(is_clang):
    """Without these, headers that Bazel linked into place show up under their real paths."""
    return ["-no-canonical-prefixes"] if is_clang else ["-fno-canonical-system-headers"]

def probe_gpu_compiler(repository_ctx, arguments, helpers = []):
    """Describes the compiler that gpucc runs for a GPU language.

    Args:
      repository_ctx: the context of a rule with COMPILER_VARIABLES in its `environ`.
      arguments: gpucc's options that choose the language and the compiler.
      helpers: as for `probe`.

    Returns:
      What `probe` does.
    """
    gpucc = find_gpucc(repository_ctx)
    watch(repository_ctx, gpucc)
    host = find_host_compiler(repository_ctx, gpucc)
    environment = {"GPUCC_CACHE": "0", "GPUCC_CONFIG": "/dev/null", "GPUCC_HOST_COMPILER": host}
    return probe(repository_ctx, environment, [gpucc] + _path_flags(_is_clang(repository_ctx, host)) + arguments, helpers)

def probe_host_compiler(repository_ctx, environment, gpucc, host):
    """Describes the host compiler as gpucc runs it.

    Args:
      repository_ctx: the context of a rule with COMPILER_VARIABLES in its `environ`.
      environment: the variables that actions will give gpucc.
      gpucc: gpucc's path.
      host: the host compiler's path.

    Returns:
      A struct of `config`, the attributes of gpucc_toolchain_config that depend on it, and
      `files`, the paths of the programs that it consists of.
    """
    is_clang = _is_clang(repository_ctx, host)
    path_flags = _path_flags(is_clang)
    include_dirs, files = [], []
    for language in ["c++", "c"]:
        probed = probe(repository_ctx, environment, [gpucc, "-x", language] + path_flags)
        if probed.error:
            fail("gpucc with the host compiler {} cannot preprocess {}. Check --repo_env=GPUCC, and the variable that names that compiler.\n{}".format(
                host,
                language,
                probed.error,
            ))
        include_dirs += probed.include_dirs
        files += probed.files

    linker = _linker(repository_ctx, host, is_clang)
    programs = {name: _tool(repository_ctx, host, name) for name in ["ar", "as", "cc1", "cc1plus"]}

    # gpucc runs g++ beside gcc, and it may be a different script.
    cxx = host.dirname.get_child(host.basename.replace("clang", "clang++").replace("gcc", "g++"))
    programs.update(cc = host, cxx = cxx if cxx.exists else None)
    programs.update(ld = _tool(repository_ctx, host, "ld." + linker if linker else "ld"))
    tools = {name: _tool(repository_ctx, host, name) for name in ["cpp", "dwp", "gcov", "nm", "objcopy", "objdump", "strip"]}

    # gcov reads only what its own version of gcc wrote.
    gcov = host.dirname.get_child(host.basename.replace("gcc", "gcov"))
    tools.update(ar = programs["ar"], ld = programs["ld"], gcov = gcov if gcov != host and gcov.exists else tools["gcov"])
    return struct(
        config = {
            "compiler": "clang" if is_clang else "gcc",
            "include_dirs": depset(include_dirs).to_list(),
            "linker": linker,
            "path_flags": path_flags,
            "tool_paths": {name: str(path or "/usr/bin/" + name) for name, path in tools.items()},
        },
        files = files + [path for path in programs.values() if path],
    )
