#pragma once

#include "lib/support/text.h"

namespace gpucc {

// `path` as -ffile-prefix-map and -fdebug-prefix-map among a compiler's `arguments` rename it. As
// in gcc, the last option whose prefix matches wins.
std::string MapPath(StringRef path, ArrayRef<std::string> arguments);

}  // namespace gpucc
