"""Finds the CUDA toolkit. It does not ask gpucc, so @local_cuda serves any C++ toolchain."""

load(":programs.bzl", "absolute", "find_programs", "machine", "watch")
load(":variables.bzl", "first_set", "switch", "variable")

TOOLKIT_VARIABLES = ["TF_NEED_CUDA", "CUDA_TOOLKIT_PATH", "CUDA_PATH", "CUDA_HOME", "PATH"]

_USUAL_PLACES = ["/usr/local/cuda", "/opt/cuda"]

def _root_of(repository_ctx, nvcc):
    """Returns the folder that holds the real bin/nvcc behind a link or a script, or None."""
    watch(repository_ctx, nvcc)
    if not nvcc.exists:
        return None
    bin_dir = nvcc.realpath.dirname
    if not bin_dir.get_child("nvcc.profile").exists:
        listing = repository_ctx.execute([nvcc, "--dryrun", "-E", "-x", "cu", "/dev/null"]).stderr
        here = listing.partition("#$ _HERE_=")[2].partition("\n")[0]
        if not here:
            return None
        bin_dir = repository_ctx.path(here).realpath
    return bin_dir.dirname

def _describe(repository_ctx, root, source = "CUDA_PATH"):
    cpu = machine(repository_ctx)
    for top in ["{}/targets/{}-linux".format(root, cpu), "{}/targets/sbsa-linux".format(root), str(root)]:
        if top != "/usr" and repository_ctx.path(top + "/include/cuda_runtime.h").exists:
            lib64 = repository_ctx.path(top + "/lib64")
            return struct(
                path = str(root),
                problem = "",
                include_dir = repository_ctx.path(top + "/include").realpath,
                library_dir = (lib64 if lib64.exists else repository_ctx.path(top + "/lib")).realpath,
            )

    # Debian spreads the toolkit over the system's folders, where compilers look anyway.
    if repository_ctx.path("/usr/include/cuda_runtime.h").exists:
        library_dir = repository_ctx.path("/usr/lib/{}-linux-gnu".format(cpu))
        return struct(path = str(root), problem = "", include_dir = None, library_dir = library_dir)
    return _missing(root, "The CUDA toolkit in {} has no include/cuda_runtime.h.".format(root), source)

def _missing(path, cause, source = "CUDA_PATH"):
    return struct(
        path = str(path),
        problem = cause + " Set --repo_env={}=DIR to the folder that holds a toolkit's bin/nvcc.".format(source),
    )

def find_toolkit(repository_ctx):
    """Looks where a variable says if one is set, else on PATH and in the usual places.

    Args:
      repository_ctx: the context of a rule with TOOLKIT_VARIABLES in its `environ`.

    Returns:
      A struct with the toolkit's `path` and a `problem`. If that is empty, it also has the
      `library_dir`, and the `include_dir` unless the headers are the system's.
    """
    tensorflows = ["CUDA_TOOLKIT_PATH"] if switch(repository_ctx, ["TF_NEED_CUDA"]) else []
    name = first_set(repository_ctx, tensorflows + ["CUDA_PATH", "CUDA_HOME"])
    if name:
        folder = absolute(repository_ctx, variable(repository_ctx, name))
        root = _root_of(repository_ctx, folder.get_child("bin").get_child("nvcc"))
        if root:
            return _describe(repository_ctx, root, name)
        return _missing(folder, "There is no CUDA toolkit in {}, which {} names.".format(folder, name), name)

    usual = [repository_ctx.path(folder + "/bin/nvcc") for folder in _USUAL_PLACES]
    for nvcc in find_programs(repository_ctx, "nvcc") + usual:
        root = _root_of(repository_ctx, nvcc)
        if root:
            return _describe(repository_ctx, root)
    return _missing(_USUAL_PLACES[0], "There is no CUDA toolkit on PATH, nor in {}.".format(" or ".join(_USUAL_PLACES)))
