"""Finding programs from a repository rule, and having Bazel notice when they change."""

load(":variables.bzl", "variable")

def absolute(repository_ctx, name):
    """Returns the path that the user means by `name`, which may be relative to the workspace."""
    return repository_ctx.path(name if name.startswith("/") else "{}/{}".format(repository_ctx.workspace_root, name))

def find_programs(repository_ctx, name):
    """Finds a program.

    Args:
      repository_ctx: the rule's context.
      name: a path, or a name to look for on PATH.

    Returns:
      The paths of the executable files, in PATH's order.
    """
    folders = [folder for folder in variable(repository_ctx, "PATH").split(":") if folder.startswith("/")]
    names = [name] if "/" in name else [folder + "/" + name for folder in folders]
    paths = [absolute(repository_ctx, each) for each in names]
    return [path for path in paths if path.exists and _is_program(repository_ctx, path)]

def _is_program(repository_ctx, path):
    return run(repository_ctx, {}, ["/usr/bin/test", "-f", path, "-a", "-x", path]).return_code == 0

def run(repository_ctx, environment, arguments):
    """Runs a command with only the variables that an action would have."""
    environment = dict(environment, LC_ALL = "C", PATH = variable(repository_ctx, "PATH"))
    assignments = ["{}={}".format(name, value) for name, value in environment.items()]
    return repository_ctx.execute(["/usr/bin/env", "-i"] + assignments + arguments)

def watch(repository_ctx, path):
    """Has the rule run again when the file changes, comes or goes.

    Bazel before 7.1 cannot do so. There the rules, being `local`, run again with each new server.

    Args:
      repository_ctx: the rule's context.
      path: the file.

    Returns:
      Whether the file is watched.
    """
    if not hasattr(repository_ctx, "watch"):
        return False
    repository_ctx.watch(path)
    return True

def machine(repository_ctx):
    """Returns the processor's name as uname and @platforms//cpu have it."""
    arch = repository_ctx.os.arch
    return {"amd64": "x86_64", "arm64": "aarch64"}.get(arch, arch)
