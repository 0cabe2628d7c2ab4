// Rewrites a compiler's arguments so that every file it writes lands in one folder.
#pragma once

#include <string>

#include "lib/support/text.h"

namespace gpucc {

struct RedirectedLine {
  Words words;
  std::string output;
};

// The new line compiles `source` alone and does not link. A response file stays on it unless its
// words have to change. `is_nvcc` tells nvcc's syntax from gcc's.
RedirectedLine RedirectOutputs(ArrayRef<std::string> words, bool is_nvcc, const std::string& source,
                               const std::string& folder);

}  // namespace gpucc
