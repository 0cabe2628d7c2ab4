"""Makes @gpucc_prebuilt, a gpucc that is downloaded."""

load(":download.bzl", "unpack")

PREBUILT_ATTRS = {
    "sha256": attr.string(mandatory = True, doc = "The archive's checksum."),
    "urls": attr.string_list(mandatory = True, allow_empty = False, doc = "Where the .tar.gz that cpack writes is."),
}

def _gpucc_prebuilt_impl(repository_ctx):
    urls = repository_ctx.attr.urls
    if not urls:
        repository_ctx.file("BUILD.bazel", executable = False)
        return
    unpack(repository_ctx, urls, repository_ctx.attr.sha256, "Correct gpu.prebuilt(), or replace the damaged file.")
    if not repository_ctx.path("bin/gpucc").exists:
        fail("{} has no bin/gpucc in its top folder. Give gpu.prebuilt() gpucc's .tar.gz package.".format(urls[0]))
    repository_ctx.file("BUILD.bazel", 'exports_files(["bin/gpucc"])\n', executable = False)

gpucc_prebuilt = repository_rule(implementation = _gpucc_prebuilt_impl, attrs = {"sha256": attr.string(), "urls": attr.string_list()})
