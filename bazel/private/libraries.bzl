"""Targets for the headers and libraries that a repository has links to, and for those it lacks."""

load("@rules_cc//cc:defs.bzl", "CcInfo", "cc_import", "cc_library")
load(":quoting.bzl", "quote_option")

def library_files(pattern):
    """Maps NAME to the path of each libNAME.SUFFIX that matches."""
    return {
        path.rpartition("/lib")[2].rpartition(".")[0]: path
        for path in native.glob([pattern], allow_empty = True)
    }

def header_library(name, folder, more_includes = [], **attrs):
    cc_library(
        name = name,
        textual_hdrs = native.glob([folder + "/**"], allow_empty = True),
        includes = [folder] + more_includes,
        **attrs
    )

def imported_library(name, deps, linkopts = [], textual_hdrs = [], **import_attrs):
    cc_import(name = name + ".file", visibility = ["//visibility:private"], **import_attrs)
    cc_library(name = name, deps = [name + ".file"] + deps, linkopts = linkopts, textual_hdrs = textual_hdrs)

def shared_library(name, path, folders, deps):
    """Declares a library that programs load from its own folder, where it finds its other parts.

    Args:
      name: the target's name.
      path: the link to the library.
      folders: the absolute path of each library's folder, by the link's name.
      deps: its headers.
    """
    rpath = quote_option("-Wl,-rpath," + folders[path.rpartition("/")[2]])
    imported_library(name, deps, [rpath], interface_library = path, system_provided = True)

def _unavailable_impl(ctx):
    fail(ctx.attr.message)

_unavailable = rule(
    implementation = _unavailable_impl,
    attrs = {"message": attr.string(mandatory = True)},
    provides = [CcInfo],
)

# buildifier: disable=unnamed-macro
def unavailable_unless_declared(names, message):
    """Fills gaps with targets that can be queried, and that explain themselves when built."""
    for name in names:
        if not native.existing_rule(name):
            _unavailable(name = name, message = message, tags = ["manual"])

# buildifier: disable=unnamed-macro
def front_targets(targets, off_message):
    """Offers targets under other names.

    Args:
      targets: the labels that each name stands for.
      off_message: if not empty, what building one of them fails with.
    """
    if off_message:
        unavailable_unless_declared(targets, off_message)
        return
    for name, deps in targets.items():
        cc_library(name = name, deps = deps, tags = ["manual"])
