// The escape sequences in what a step printed for a terminal.
#pragma once

#include <string>

#include "lib/support/text.h"

namespace gpucc {

std::string WithoutColour(StringRef text);

}  // namespace gpucc
