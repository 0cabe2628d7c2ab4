// Getting a fat binary into the host object.
//
// nvcc compiles it in as text, so the host compile waits for every ptxas. gpucc compiles the host
// code with an empty section in its place and fills that in afterwards. The label at the section's
// start is all that refers to it, so only the section's header changes.
#pragma once

#include <string>

#include "lib/support/status.h"

namespace gpucc {

// The source that the generated stub includes. With no `fatbin`, it holds the empty section.
// A `relocatable` fat binary waits for the device link.
std::string FatbinSource(std::optional<StringRef> fatbin, bool relocatable);

// `object` with its empty section replaced by `fatbin`.
StatusOr<std::string> InsertFatbin(std::string object, StringRef fatbin, bool relocatable);

}  // namespace gpucc
