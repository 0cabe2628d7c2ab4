// Why a CUDA compile is handed to nvcc whole, and so is neither cached nor split into steps.
#pragma once

#include <string>

#include "lib/support/text.h"

namespace gpucc {

struct Fallback {
  std::string word;  // The option or input that caused it, or empty if no single word did.
  std::string reason;

  std::string ToString() const { return word.empty() ? reason : Concat(word, ": ", reason); }
};

}  // namespace gpucc
