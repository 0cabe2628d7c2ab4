"""Learns from a compiler's `-E -v` where it looks for headers and which files it consists of."""

load(":programs.bzl", "run", "watch")

def _search_list(text):
    """Returns the folders of every list. A GPU compile prints one for each of its passes."""
    lists = [part.partition("End of search list.")[0] for part in text.split("<...> search starts here:\n")[1:]]
    return [line.strip() for each in lists for line in each.splitlines()]

def _llvm_libraries(repository_ctx, program):
    """A distribution's clang is a small program, and the compiler proper is in these."""
    lines = [line.partition(" => ") for line in run(repository_ctx, {}, ["ldd", program]).stdout.splitlines()]
    return [path.rpartition(" (")[0] for name, _, path in lines if name.strip().startswith(("libLLVM", "libclang"))]

def _words(command):
    """Splits a printed command. clang quotes with double quotes and gpucc with single ones."""
    parts = command.split('"' if command.startswith(' "') else "'")
    return [word for i, part in enumerate(parts) for word in ([part] if i % 2 else part.split(" ")) if word]

def probe(repository_ctx, environment, command, helpers = []):
    """Has a compiler preprocess an empty file.

    Args:
      repository_ctx: the context of a rule with PATH in its `environ`.
      environment: the variables to run it with.
      command: the compiler and its options.
      helpers: names of programs that a clang keeps beside itself and runs later.

    Returns:
      A struct of the compiler's messages as `error` if it failed, the `include_dirs`, the path of
      the `clang` that did the work or None, and the `files` that this clang consists of.
    """
    result = run(repository_ctx, environment, command + ["-E", "-v", "/dev/null"])
    folders = _search_list(result.stderr)
    if result.return_code != 0 or not folders:
        return struct(error = result.stderr or "It printed nothing.", include_dirs = [], clang = None, files = [])

    clang, files = None, []
    for words in [_words(line) for line in result.stderr.splitlines() if " -cc1 " in line]:
        if words[1:2] != ["-cc1"] or not words[0].startswith("/"):
            continue
        clang = repository_ctx.path(words[0])
        files += [word for word in words if word.startswith("/") and word.endswith(".bc")]

        # The sanitizers' ignore lists appear in depfiles.
        folders += [words[i + 1] + "/share" for i, word in enumerate(words) if word == "-resource-dir"]
    if clang:
        watch(repository_ctx, clang)
        files += [clang] + _llvm_libraries(repository_ctx, clang.realpath)
        files += [clang.realpath.dirname.get_child(name) for name in helpers]

    # `path` collapses `..` as Bazel does in a depfile. Some clangs write the real path there.
    paths = [repository_ctx.path(folder) for folder in folders]
    paths += [path.realpath for path in paths if clang and path.exists]
    return struct(
        error = "",
        include_dirs = depset([str(path) for path in paths]).to_list(),
        clang = clang,
        files = [path for path in [repository_ctx.path(file) for file in files] if path.exists],
    )
