#!/bin/sh
# Checks that a header compiles by itself. That writes nothing, and Bazel wants an output.
"${0%/*}/bin/gpucc" "$@" && : >"$STAMP"
