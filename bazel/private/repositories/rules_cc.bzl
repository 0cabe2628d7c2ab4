"""Bazel 6 comes with a rules_cc that lacks `cc_common`, which Bazel 9 has nowhere else."""

load("@bazel_tools//tools/build_defs/repo:http.bzl", "http_archive")

# buildifier: disable=unnamed-macro
def declare_rules_cc_if_too_old():
    """On Bazel 6, declares the release that Bazel 7 comes with, unless the user chose one."""
    if native.bazel_version.startswith("6.") and not native.existing_rule("rules_cc"):
        http_archive(
            name = "rules_cc",
            sha256 = "2037875b9a4456dce4a79d112a8ae885bbc4aad968e6587dca6e64f3a0900cdf",
            strip_prefix = "rules_cc-0.0.9",
            urls = ["https://github.com/bazelbuild/rules_cc/releases/download/0.0.9/rules_cc-0.0.9.tar.gz"],
        )
