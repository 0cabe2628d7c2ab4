// The `# 12 "file"` lines of preprocessed text.
#pragma once

#include <string>

#include "lib/support/text.h"

namespace gpucc {

// The files that the preprocessor entered, with repeats. The main file is not among them.
Words IncludedFiles(StringRef preprocessed);

// A file name as a line marker writes it, with the quotes.
std::string QuoteForMarker(StringRef path);

}  // namespace gpucc
