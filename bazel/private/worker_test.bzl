"""A test that the machine it runs on has the tools that the toolchain was configured with."""

def _worker_test_impl(ctx):
    script = ctx.actions.declare_file(ctx.label.name + ".sh")
    ctx.actions.expand_template(template = ctx.file._script, output = script, substitutions = {}, is_executable = True)
    return [DefaultInfo(executable = script, runfiles = ctx.runfiles(ctx.files.tools))]

worker_test = rule(
    implementation = _worker_test_impl,
    attrs = {
        "tools": attr.label(mandatory = True, doc = "gpucc, and links named machine/PATH."),
        "_script": attr.label(default = Label("//bazel/private:worker_test.sh"), allow_single_file = True),
    },
    test = True,
)
