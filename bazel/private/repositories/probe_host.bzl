"""Asks the host compiler what a cc_toolchain must know.

`host` is a struct of the compiler's `path`, whether it `is_clang`, the `flags` that choose its
target, and the `tree` that holds it if that is a repository's folder, else None.
"""

load(":probe.bzl", "probe")
load(":programs.bzl", "find_programs", "run")

_TOOLS = ["ar", "cpp", "dwp", "gcov", "nm", "objcopy", "objdump", "strip"]

def _ask(repository_ctx, host, *arguments):
    return run(repository_ctx, {}, [host.path] + host.flags + list(arguments))

def _tool(repository_ctx, host, name):
    """Returns the path of a program that goes with the host compiler, or None."""
    answer = _ask(repository_ctx, host, "-print-prog-name=" + name).stdout.strip()
    paths = [repository_ctx.path(answer)] if answer.startswith("/") else []

    # Such as aarch64-linux-gnu-gcov beside aarch64-linux-gnu-gcc, or llvm-ar in LLVM's own archive.
    if "-gcc" in host.path.basename:
        paths.append(host.path.dirname.get_child(host.path.basename.partition("-gcc")[0] + "-" + name))
    if host.tree:
        paths = [host.path.dirname.get_child(each) for each in ("llvm-" + name, name)] + paths
    return ([path for path in paths if path.exists] + find_programs(repository_ctx, name) + [None])[0]

def _linker(repository_ctx, host):
    """Returns the name of a linker that has --start-lib, as Bazel's own toolchain uses, or ""."""
    repository_ctx.file("probe.c", "int main(void) { return 0; }\n", executable = False)
    working = ""

    # lld cannot load gcc's LTO plugin.
    for name in ["lld", "gold"] if host.is_clang else ["gold", "lld"]:
        if host.tree and not str(_tool(repository_ctx, host, "ld." + name)).startswith(host.tree + "/"):
            continue
        if _ask(repository_ctx, host, "probe.c", "-o", "/dev/null", "-fuse-ld=" + name, "-Wl,--start-lib", "-Wl,--end-lib").return_code == 0:
            working = name
            break
    repository_ctx.delete("probe.c")
    return working

def require_target(repository_ctx, host, cpu):
    """Fails unless the compiler builds for the processor."""
    triple = _ask(repository_ctx, host, "-dumpmachine").stdout.strip()
    if triple and triple.partition("-")[0] != cpu:
        fail("The host compiler {} builds for {}, not for {}. Give gpu.host_toolchain() the right cpu, or another compiler.".format(host.path, triple, cpu))

def copy_linker_scripts(repository_ctx, host, destination):
    """Copies those of glibc's linker scripts that are in this repository, with no folders in their paths.

    GNU ld looks for a script's files in the sysroot only if the script's real path is there. In a
    sandbox, where every input is a link, it would take this machine's libraries instead.

    Args:
      repository_ctx: the context of a rule with PATH in its `environ`.
      host: the host compiler.
      destination: the folder for the copies.

    Returns:
      Whether there are any.
    """
    for name in ["libc.so", "libm.a", "libm.so", "libpthread.so"]:
        path = _ask(repository_ctx, host, "-print-file-name=" + name).stdout.strip()
        text = repository_ctx.read(path) if path.startswith("{}/".format(repository_ctx.path("."))) else ""
        if text.startswith("/* GNU ld script"):
            words = text.partition("*/")[2].split(" ")
            words = ["-l:" + word.rpartition("/")[2] if word.startswith("/") else word for word in words]
            repository_ctx.file("{}/{}".format(destination, name), " ".join(words), executable = False)
    return repository_ctx.path(destination).exists

def _search(repository_ctx, environment, gpucc, host, config):
    """Returns the include folders, and clang's files."""
    include_dirs, files = [], []
    runs = [["-x", "c++"] + config["cxxopts"], ["-x", "c"] + config["conlyopts"]]
    optional = [runs[0] + ["-stdlib=libc++"]] if host.is_clang else []
    for flags in runs + optional:
        probed = probe(repository_ctx, environment, [gpucc] + host.flags + config["copts"] + flags)
        if probed.error and flags not in optional:
            fail("gpucc with the host compiler {} cannot preprocess with `{}`. Check --repo_env=GPUCC, what names that compiler, and the flags.\n{}".format(
                host.path,
                " ".join(host.flags + config["copts"] + flags),
                probed.error,
            ))
        include_dirs += probed.include_dirs
        files += probed.files
    return depset(include_dirs).to_list(), files

def probe_host(repository_ctx, environment, gpucc, host, config):
    """Describes the host compiler as gpucc runs it.

    Args:
      repository_ctx: the context of a rule with PATH in its `environ`.
      environment: the variables that actions will give gpucc.
      gpucc: gpucc's path.
      host: the host compiler.
      config: the user's `copts`, `conlyopts` and `cxxopts`.

    Returns:
      A struct of the `include_dirs`, the name of the `linker`, Bazel's `tools` by name, and the
      `files` that compiles and links run.
    """
    include_dirs, files = _search(repository_ctx, environment, gpucc, host, config)
    linker = _linker(repository_ctx, host)
    tools = {name: _tool(repository_ctx, host, name) for name in _TOOLS + (["llvm-cov", "llvm-profdata"] if host.is_clang else [])}
    tools["ld"] = _tool(repository_ctx, host, "ld." + linker if linker else "ld")

    # gcov reads only what its own version of gcc wrote.
    gcov = host.path.dirname.get_child(host.path.basename.replace("gcc", "gcov"))
    if gcov != host.path and gcov.exists:
        tools["gcov"] = gcov

    # gpucc runs g++ beside gcc, and it may be a different script.
    cxx = host.path.dirname.get_child(host.path.basename.replace("clang", "clang++").replace("gcc", "g++"))
    files += [host.path, cxx, tools["ar"], tools["ld"]] + [_tool(repository_ctx, host, name) for name in ["as", "cc1", "cc1plus"]]
    return struct(include_dirs = include_dirs, linker = linker, tools = tools, files = [path for path in files if path])
