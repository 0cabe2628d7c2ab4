// From cudafe++'s output to the object.
#pragma once

#include "lib/backends/nvcc/context.h"

namespace gpucc {

// The generated source is preprocessed, then compiled. The text in between has no temporary name,
// no kernel body and no line marker that -Wpedantic minds, and it is the compile's cache key.
inline constexpr const char* kHostTextFile = "host-compile.ii";

HostSide PlanHostSide(const NvccContext& context);
std::string HostSideWarnings(const NvccContext& context);

// Writes the text and the macros that the generated stub will add after the user's host code.
StatusOr<Step> StubHeadersStep(const NvccContext& context);

}  // namespace gpucc
