"""Fills a repository with links to this machine's files, and with what was learnt about them."""

_BUILD = """\
load("@gpucc//bazel/private:{file}", "{macro}")

package(default_visibility = ["//visibility:public"])

{macro}()
"""

def entries(folder, prefixes = ""):
    """Returns the paths in a folder whose names start with one of the prefixes, sorted."""
    names = sorted([entry.basename for entry in folder.readdir()]) if folder.exists else []
    return [folder.get_child(name) for name in names if name.startswith(prefixes) and folder.get_child(name).exists]

def link_into(repository_ctx, paths, destination):
    """Links each of the files or folders under its own name."""
    for path in paths:
        repository_ctx.symlink(path, destination + "/" + path.basename)

def link_tools(repository_ctx, paths):
    """Links files that actions use by their absolute paths, each as machine/PATH.

    As inputs of those actions, the links make Bazel rebuild after a change.

    Args:
      repository_ctx: the rule's context.
      paths: the files and folders. Those that do not exist are left out.
    """
    for path in {str(path): None for path in paths if path.exists}:
        repository_ctx.symlink(path, "machine" + path)

def libraries(folder, prefixes):
    """Maps libNAME.a and libNAME.so to paths. pip's wheels have only a versioned name for the latter.

    Args:
      folder: where to look.
      prefixes: how the names start.

    Returns:
      The map.
    """
    found = {}
    for path in entries(folder, prefixes):
        stem, is_shared, version = path.basename.partition(".so")
        if path.basename.endswith(".a"):
            found[path.basename] = path
        elif is_shared and not version.strip(".0123456789"):
            found.setdefault(stem + ".so", path)
    return found

def link_libraries(repository_ctx, found, destination):
    """Links what `libraries` found, and returns the folder that each name came from."""
    for name, path in found.items():
        repository_ctx.symlink(path, destination + "/" + name)
    return {name: str(path.dirname) for name, path in found.items()}

def macro_value(repository_ctx, header, name):
    """Returns the word that a header defines a macro as, or an empty string.

    Args:
      repository_ctx: the rule's context.
      header: the header's path.
      name: the macro's name.

    Returns:
      The word.
    """
    for line in repository_ctx.read(header).splitlines() if header.exists else []:
        words = [word for word in line.replace("\t", " ").split(" ") if word]
        if len(words) > 2 and words[:2] == ["#define", name]:
            return words[2]
    return ""

def write_package(repository_ctx, macro, facts, more = ""):
    """Writes defs.bzl, and a BUILD file that calls a macro.

    Args:
      repository_ctx: the rule's context.
      macro: the name of the macro, and of its file in bazel/private.
      facts: the constants that defs.bzl defines.
      more: its other text.
    """
    lines = ["{} = {}\n".format(name, repr(value)) for name, value in facts.items()]
    repository_ctx.file("defs.bzl", '"""Facts about this machine."""\n\n' + "".join(lines) + more, executable = False)
    repository_ctx.file("BUILD.bazel", _BUILD.format(file = macro + ".bzl", macro = macro), executable = False)
