// Tells whether two compiles of one source made the same program.
#pragma once

#include <string>

#include "lib/support/text.h"

namespace gpucc {

// Each gives the first difference, as in "the code of 'f(int*)' differs", or nothing.

// Every function's instructions, and all data.
std::string CompareCubins(StringRef expected, StringRef actual);
// The text of every function, and what lies between them.
std::string ComparePtx(StringRef expected, StringRef actual);
// The symbols that other objects can see or must supply, and the number of initializers.
std::string CompareHostObjects(StringRef expected, StringRef actual);

}  // namespace gpucc
