"""Makes sources fit for cc_* rules, which know neither .cuh nor .hip files."""

def _write(ctx, name, text):
    file = ctx.actions.declare_file("{}/{}".format(ctx.label.name, name))
    ctx.actions.write(file, text)
    return file

def _forward(ctx, source):
    """Unlike a link or a copy, this keeps the source's name in messages and its neighbours in reach."""
    name = source.short_path.removeprefix("../").removeprefix(ctx.label.package + "/")
    return _write(ctx, name + ".cc", '#include "{}"\n'.format(source.path))

def _cc_sources_impl(ctx):
    files = [_forward(ctx, file) if file.extension == "hip" else file for file in ctx.files.srcs if file.extension != "cuh"]

    # cc_* rules refuse a source target that has no file.
    return [DefaultInfo(files = depset(files or [_write(ctx, "empty.h", "")]))]

cc_sources = rule(
    implementation = _cc_sources_impl,
    doc = "The files of `srcs`, less the .cuh files, and with a .cc file that includes each .hip file.",
    attrs = {"srcs": attr.label_list(allow_files = True)},
)
