// Amends the PTX that a compiler wrote.
#pragma once

#include <functional>
#include <string>

#include "lib/support/text.h"

namespace gpucc {

// Gives the paths in `.file 1 "PATH"` directives to `rename`. They also get a fixed time and size:
// without, or with a time of 0, ptxas looks the file up and records its own.
std::string FixPtxFiles(StringRef ptx, const std::function<std::string(StringRef path)>& rename);

}  // namespace gpucc
