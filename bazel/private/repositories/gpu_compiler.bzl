"""What the repositories of clang, ROCm and SYCL share: the arguments of their gpu_compiler target."""

load(":contents.bzl", "link_tools")
load(":find_compilers.bzl", "probe_gpu_compiler")
load(":programs.bzl", "find_programs", "watch")
load(":variables.bzl", "variable")

def missing_compiler(problem):
    """Returns the arguments for a compiler that cannot be used."""
    return {"problem": problem}

def named_compiler(repository_ctx, name):
    """Finds the program that a variable names.

    Args:
      repository_ctx: the rule's context.
      name: the variable's name.

    Returns:
      Its path or None, and a problem or "".
    """
    found = find_programs(repository_ctx, variable(repository_ctx, name))
    if found:
        return found[0], ""
    return None, "Cannot find the compiler '{}'. Set --repo_env={} to its name or path.".format(variable(repository_ctx, name), name)

def describe_compiler(repository_ctx, arguments, settings, files, remedy, helpers = []):
    """Probes a compiler, and links its files into the repository.

    Args:
      repository_ctx: the context of a rule with COMPILER_VARIABLES in its `environ`.
      arguments: gpucc's options that choose the language.
      settings: gpucc's settings that choose the compiler, by name.
      files: the paths of its files that the probe cannot show.
      remedy: what to tell the user if it does not work.
      helpers: as for `probe`.

    Returns:
      The arguments of a gpu_compiler.
    """
    settings = {name: str(value) for name, value in settings.items()}
    for file in files:
        watch(repository_ctx, file)
    flags = ["--gpucc-{}={}".format(name, value) for name, value in settings.items()]
    probed = probe_gpu_compiler(repository_ctx, arguments + flags, helpers)
    if probed.error:
        return missing_compiler("`gpucc {}` fails. {}\n{}".format(" ".join(arguments + flags), remedy, probed.error))
    link_tools(repository_ctx, files + probed.files)
    return {"include_dirs": probed.include_dirs, "settings": settings}
