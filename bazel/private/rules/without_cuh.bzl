"""Takes the .cuh files out of sources that a macro cannot look into."""

def _without_cuh_impl(ctx):
    files = [file for file in ctx.files.srcs if file.extension != "cuh"]
    if not files:
        # cc_* rules refuse a source target that has no file.
        files = [ctx.actions.declare_file(ctx.label.name + ".h")]
        ctx.actions.write(files[0], "")
    return [DefaultInfo(files = depset(files))]

without_cuh = rule(
    implementation = _without_cuh_impl,
    doc = "The files of `srcs` other than .cuh files.",
    attrs = {"srcs": attr.label_list(allow_files = True)},
)
