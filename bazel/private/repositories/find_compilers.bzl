"""Finds gpucc and the host compiler, and asks them what a cc_toolchain must know."""

load(":programs.bzl", "find_programs", "variable", "watch")

COMPILER_VARIABLES = ["GPUCC", "CC", "PATH"]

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
    """Finds CC unless that names gpucc, else gcc.

    Args:
      repository_ctx: the context of a rule with COMPILER_VARIABLES in its `environ`.
      gpucc: gpucc's real path.

    Returns:
      Its path.
    """
    cc = variable(repository_ctx, "CC")
    for name in [cc, "gcc"] if cc and cc.rpartition("/")[2] not in _GPUCC_NAMES else ["gcc"]:
        found = find_programs(repository_ctx, name)
        for path in found:
            if path.realpath != gpucc and path.realpath.basename not in _GPUCC_NAMES:
                watch(repository_ctx, path)
                return path
        if not found:
            break
    fail("Cannot find the host compiler '{}'. Set --repo_env=CC to the name or path of a gcc or clang.".format(cc or "gcc"))

def _run(repository_ctx, environment, arguments):
    """Runs a command with only the variables that an action would have."""
    environment = dict(environment, LC_ALL = "C", PATH = variable(repository_ctx, "PATH"))
    assignments = ["{}={}".format(name, value) for name, value in environment.items()]
    return repository_ctx.execute(["/usr/bin/env", "-i"] + assignments + arguments)

def _include_dirs(repository_ctx, environment, gpucc, flags):
    folders = {}
    for language in ["c++", "c"]:
        result = _run(repository_ctx, environment, [gpucc, "-E", "-v", "-x", language, "/dev/null"] + flags)
        listing, end, _ = result.stderr.partition("<...> search starts here:\n")[2].partition("End of search list.")
        if result.return_code != 0 or not end:
            fail("gpucc with the host compiler {} cannot preprocess {}. Check --repo_env=GPUCC and --repo_env=CC.\n{}".format(
                environment["GPUCC_HOST_COMPILER"],
                language,
                result.stderr,
            ))
        for line in listing.splitlines():
            folders[str(repository_ctx.path(line.strip()))] = None
    return folders.keys()

def _tool(repository_ctx, host, name):
    """Returns the path of a program that goes with the host compiler, or None."""
    answer = _run(repository_ctx, {}, [host, "-print-prog-name=" + name]).stdout.strip()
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
        if _run(repository_ctx, {}, arguments).return_code == 0:
            working = name
            break
    repository_ctx.delete("probe.c")
    return working

def probe_host_compiler(repository_ctx, environment, gpucc, host):
    """Describes the host compiler as gpucc runs it.

    Args:
      repository_ctx: the context of a rule with COMPILER_VARIABLES in its `environ`.
      environment: the variables that actions will give gpucc.
      gpucc: gpucc's path.
      host: the host compiler's path.

    Returns:
      A struct of `config`, the attributes of gpucc_toolchain_config that depend on it, and
      `programs`, the paths by name of all that it consists of.
    """
    is_clang = "__clang__" in _run(repository_ctx, {}, [host, "-E", "-dM", "-x", "c", "/dev/null"]).stdout

    # Without these, headers that Bazel linked into place show up under their real paths.
    path_flags = ["-no-canonical-prefixes"] if is_clang else ["-fno-canonical-system-headers"]
    include_dirs = _include_dirs(repository_ctx, environment, gpucc, path_flags)
    if is_clang:
        # The sanitizers' ignore lists appear in depfiles.
        resources = _run(repository_ctx, {}, [host, "-print-resource-dir"] + path_flags).stdout.strip()
        include_dirs.append(resources + "/share")

    linker = _linker(repository_ctx, host, is_clang)
    programs = {name: _tool(repository_ctx, host, name) for name in ["ar", "as", "cc1", "cc1plus"]}
    programs.update(cc = host, ld = _tool(repository_ctx, host, "ld." + linker if linker else "ld"))
    tools = {name: _tool(repository_ctx, host, name) for name in ["cpp", "dwp", "gcov", "nm", "objcopy", "objdump", "strip"]}

    # gcov reads only what its own version of gcc wrote.
    gcov = host.dirname.get_child(host.basename.replace("gcc", "gcov"))
    tools.update(ar = programs["ar"], ld = programs["ld"], gcov = gcov if gcov != host and gcov.exists else tools["gcov"])
    return struct(
        config = {
            "compiler": "clang" if is_clang else "gcc",
            "include_dirs": include_dirs,
            "linker": linker,
            "path_flags": path_flags,
            "tool_paths": {name: str(path or "/usr/bin/" + name) for name, path in tools.items()},
        },
        programs = {name: path for name, path in programs.items() if path},
    )
