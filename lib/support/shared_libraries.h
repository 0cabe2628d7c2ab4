#pragma once

#include <string>

#include "lib/support/status.h"

namespace gpucc {

// The paths of the libraries that the system's loader would give `program`, which is not run. None
// for a script, a static program or any other file. Fails if one of them is missing.
StatusOr<Words> SharedLibrariesOf(const std::string& program);

}  // namespace gpucc
