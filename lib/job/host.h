// Command lines for the host compiler alone.
#pragma once

#include "lib/action/step.h"
#include "lib/options/invocation.h"
#include "lib/toolkit/cuda_toolkit.h"
#include "lib/toolkit/host_compiler.h"

namespace gpucc {

// The compilers that a command line works with. Only GPU code needs the toolkit to exist.
struct Toolchain {
  HostCompiler host;
  StatusOr<CudaToolkit> cuda;
};

// The user's arguments in order, and the toolkit's include folders if anything is preprocessed.
Words HostArguments(ArrayRef<Argument> arguments, const Toolchain& toolchain);

// Compiles `source`, a host source on a line that also has GPU sources and does not link.
Step HostCompileStep(const Invocation& invocation, const Argument& source,
                     const Toolchain& toolchain, const std::string& scratch);

// Whether the host compiler would run the linker for this line.
bool RunsLinker(const Invocation& invocation);

}  // namespace gpucc
