// Rewrites a compiler's arguments so that every file it writes lands in one folder.
#pragma once

#include <string>

#include "lib/support/text.h"

namespace gpucc {

// The new line compiles `source` alone to `output`, in that folder, and does not link. A response
// file stays on it unless its words have to change. `is_nvcc` tells nvcc's syntax from gcc's.
Words RedirectOutputs(ArrayRef<std::string> words, bool is_nvcc, const std::string& source,
                      const std::string& output);

}  // namespace gpucc
