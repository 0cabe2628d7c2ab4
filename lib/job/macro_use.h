// Asks the preprocessor whether a compile ever looks at certain macros.
#pragma once

#include <string>
#include <vector>

#include "lib/support/process.h"

namespace gpucc {

// Whether none of the preprocessing `passes` meets one of the `names`, spelled out or pasted
// together. They run with the names poisoned, which makes gcc and clang fail at any such token.
// `scratch` is a folder for one small file.
bool NeverMeets(const std::vector<Command>& passes, const Words& names, const std::string& scratch);

}  // namespace gpucc
