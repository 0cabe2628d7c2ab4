// Searches megabytes of headers or preprocessed text.
#pragma once

#include "lib/support/text.h"

namespace gpucc {

// Gives the same result as text.find(word, from), but tests 16 positions at a time. StringRef::find
// and memmem advance by at most the word's length, which is several times slower for short words.
size_t FindWord(StringRef text, StringRef word, size_t from = 0);

}  // namespace gpucc
