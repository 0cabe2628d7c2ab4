// Writes what is left of a text.
#pragma once

#include <string>

#include "lib/prune/outline.h"

namespace gpucc::prune {

// Each token keeps its file, line and column. What lies between the pieces is written anew, so that
// texts which differ only in dropped pieces come out equal. Pragmas that set a state all stay.
std::string WriteNeeded(StringRef text, const Outline& outline, const std::vector<bool>& needed);

}  // namespace gpucc::prune
