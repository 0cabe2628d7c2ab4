// SYCL through triSYCL, which is a library for the host compiler.
#pragma once

#include <string>

#include "lib/options/invocation.h"

namespace gpucc {

// Makes the SYCL sources host sources that find the headers in `folder`.
void UseHeaderOnlySycl(Invocation& invocation, const std::string& folder);

}  // namespace gpucc
