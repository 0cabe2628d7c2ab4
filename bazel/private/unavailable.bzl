"""A target that can be loaded and queried, and that explains itself when something builds it."""

load("@rules_cc//cc:defs.bzl", "CcInfo")

def _unavailable_impl(ctx):
    fail(ctx.attr.message)

unavailable = rule(
    implementation = _unavailable_impl,
    attrs = {"message": attr.string(mandatory = True)},
    provides = [CcInfo],
)
