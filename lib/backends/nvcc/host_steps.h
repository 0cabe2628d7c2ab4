// From cudafe++'s output to the object.
#pragma once

#include "lib/backends/nvcc/context.h"

namespace gpucc {

// cudafe++'s output is preprocessed into this file, which is then compiled. The file is the host
// compile's cache key, so it holds no temporary path and no kernel body. It also has no line marker
// that -Wpedantic would warn about.
inline constexpr const char* kHostTextFile = "host-compile.ii";

HostSide PlanHostSide(const NvccContext& context);
std::string HostSideWarnings(const NvccContext& context);

// Writes the text and the macros that the generated stub will add after the user's host code.
StatusOr<Step> StubHeadersStep(const NvccContext& context);

}  // namespace gpucc
