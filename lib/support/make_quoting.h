// File names in make rules, escaped as gcc does it: "a b#$" is written "a\ b\#$$". A backslash is
// doubled only where it comes before a blank.
#pragma once

#include "lib/support/text.h"

namespace gpucc {

std::string QuoteForMake(StringRef path);
std::string UnquoteFromMake(StringRef quoted);

}  // namespace gpucc
