// Suggestions for mistyped names.
#pragma once

#include "lib/support/text.h"

namespace gpucc {

// The choice that `word` is most likely a misspelling of, or empty.
std::string ClosestSpelling(StringRef word, ArrayRef<StringRef> choices);

}  // namespace gpucc
