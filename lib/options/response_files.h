#pragma once

#include "lib/support/status.h"

namespace gpucc {

inline constexpr size_t kMaxResponseBytes = 64 << 20;  // All files of one command line together.
inline constexpr size_t kMaxResponseDepth = 64;

// Replaces each @FILE by the words in it. As in gcc, nested names count from the working folder,
// and a word that names no file stays as it is.
StatusOr<Words> ExpandResponseFiles(ArrayRef<std::string> words);

}  // namespace gpucc
