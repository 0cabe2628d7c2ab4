// --help, the manual and --version.
#pragma once

#include "driver/subcommands.h"
#include "lib/job/host.h"

namespace gpucc {

Status PrintHelp();
Status PrintHelp(const Subcommand& subcommand);

// --help=markdown, man, bash and zsh: what the build installs, made from the tables.
bool AsksForManual(StringRef word);
Status PrintManual(StringRef word);

// The shape satisfies Bazel (first word), Meson and autoconf (the host's text) and Kokkos ("nvcc",
// and CUDA's version after the first capital V) together.
Status PrintVersion(const Toolchain& toolchain, const Settings& settings);

}  // namespace gpucc
