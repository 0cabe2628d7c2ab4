// BLAKE3 digests, as hexadecimal text.
#pragma once

#include <string>

#include "lib/support/status.h"

namespace gpucc {

inline constexpr size_t kDigestLength = 40;

std::string HashText(StringRef text);
// Word boundaries count: {"ab", "c"} and {"a", "bc"} differ.
std::string HashWords(ArrayRef<std::string> words);
StatusOr<std::string> HashFile(const std::string& path);

}  // namespace gpucc
