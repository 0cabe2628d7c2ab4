// Guesses which parts of an unknown option could be file names, so that the cache does not miss a
// file that the option makes a tool read.
#pragma once

#include "lib/support/text.h"

namespace gpucc {

// Gives what follows each '=' or ',', both up to the next one and to the end. For -fx=list=a,b that
// is "list=a,b", "list", "a,b", "a" and "b".
Words PathsInOption(StringRef option);

}  // namespace gpucc
