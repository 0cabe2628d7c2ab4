"""Finds cuDNN, which is installed apart from the CUDA toolkit as often as in it."""

load(":contents.bzl", "entries", "libraries", "macro_value")
load(":programs.bzl", "absolute", "machine", "run", "watch")
load(":variables.bzl", "variable")

CUDNN_VARIABLES = ["CUDNN_INSTALL_PATH", "PATH"]

def _system_folders(repository_ctx):
    listing = run(repository_ctx, {}, ["/sbin/ldconfig", "-p"]).stdout
    found = [line.partition(" => ")[2] for line in listing.splitlines() if line.strip().startswith("libcudnn.so")]
    folders = [repository_ctx.path(path).dirname.realpath for path in found if repository_ctx.path(path).exists]

    # One that lies in another toolkit was built for that.
    return [folder for folder in folders if not entries(folder, "libcudart")]

def _describe(repository_ctx, folder, multiarch):
    """Returns the cuDNN whose libraries are in the folder, or None."""
    found = libraries(folder, "libcudnn")
    if "libcudnn.so" not in found:
        return None
    prefix = folder.dirname.dirname if folder.basename == multiarch else folder.dirname
    for name in ["include/" + multiarch, "include"]:
        header = repository_ctx.path("{}/{}/cudnn_version.h".format(prefix, name))
        if header.exists:
            watch(repository_ctx, header)
            numbers = [macro_value(repository_ctx, header, "CUDNN_" + part) for part in ["MAJOR", "MINOR", "PATCHLEVEL"]]
            return struct(problem = "", version = ".".join(numbers), libraries = found, headers = entries(header.dirname, "cudnn"))
    return None

def find_cudnn(repository_ctx, toolkit_library_dir):
    """Looks in CUDNN_INSTALL_PATH if that is set, else in the toolkit and where ldconfig says.

    Args:
      repository_ctx: the context of a rule with CUDNN_VARIABLES in its `environ`.
      toolkit_library_dir: the folder of the toolkit's libraries.

    Returns:
      A struct of a `problem` if there is none, its `version`, its `libraries` and its `headers`.
    """
    multiarch = machine(repository_ctx) + "-linux-gnu"
    given = variable(repository_ctx, "CUDNN_INSTALL_PATH")
    if given:
        folders = [absolute(repository_ctx, given + name) for name in ["/lib64", "/lib/" + multiarch, "/lib", ""]]
        problem = "There is no cuDNN in {}, which CUDNN_INSTALL_PATH names.".format(given)
    else:
        folders = [toolkit_library_dir] + _system_folders(repository_ctx)
        problem = "The CUDA toolkit has no cudnn. Install it, then run `bazel shutdown`."
    for folder in folders:
        cudnn = _describe(repository_ctx, folder, multiarch)
        if cudnn:
            return cudnn
    return struct(
        problem = problem + " --repo_env=CUDNN_INSTALL_PATH=DIR names a folder that holds its include and lib.",
        version = "",
        libraries = {},
        headers = [],
    )
