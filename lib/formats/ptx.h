// Amends the PTX that a compiler wrote.
#pragma once

#include <functional>
#include <string>

#include "lib/support/text.h"

namespace gpucc {

// Replaces the path in each `.file 1 "PATH"` directive by rename(PATH), and gives the directive a
// fixed timestamp and size if it has none. If those are missing, or the timestamp is 0, ptxas
// records the file's real ones, and the output is not reproducible.
std::string FixPtxFiles(StringRef ptx, const std::function<std::string(StringRef path)>& rename);

}  // namespace gpucc
