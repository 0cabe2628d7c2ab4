"""Lets a WORKSPACE file keep its old lines after a call of gpucc's own macro."""

load("@gpucc//bazel:repositories.bzl", _rules_cuda_dependencies = "rules_cuda_dependencies")

rules_cuda_dependencies = _rules_cuda_dependencies
