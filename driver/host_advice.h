// What to tell a user whose host compiler nvcc rejects. All of it runs only after a failure.
#pragma once

#include "lib/options/invocation.h"
#include "lib/toolkit/host_fit.h"

namespace gpucc {

// Adds a hint to an error of which IsHostRejection() holds. The hint names an installed compiler
// that would do, and how to choose it for this kind of command line.
Status AdviseOnHost(const Status& rejection, const Invocation& invocation, const HostCompiler& host,
                    const CudaToolkit& toolkit);

// For nvcc's line `words`, which nvcc has run whole and failed on. Prints the same error and hint
// if the host compiler is the cause.
void AdviseOnHostOfNvcc(ArrayRef<std::string> words, const CudaToolkit& toolkit);

}  // namespace gpucc
