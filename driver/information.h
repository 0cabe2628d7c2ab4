// --help and --version.
#pragma once

#include "lib/backends/host.h"

namespace gpucc {

Status PrintHelp();

// The shape satisfies Bazel (first word), Meson and autoconf (the host's text) and Kokkos ("nvcc",
// and CUDA's version after the first capital V) together.
Status PrintVersion(const Toolchain& toolchain);

}  // namespace gpucc
