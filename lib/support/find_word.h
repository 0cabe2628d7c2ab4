// Searches megabytes of headers or preprocessed text.
#pragma once

#include "lib/support/text.h"

namespace gpucc {

// As text.find(word, from). That and memmem skip at most a word's length at a time, which for short
// words is several times slower.
size_t FindWord(StringRef text, StringRef word, size_t from = 0);

}  // namespace gpucc
