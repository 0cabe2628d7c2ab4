// A record as it is kept on disk and on a server: magic, checksum, length, then the record
// compressed with zstd.
#pragma once

#include <optional>
#include <string>

#include "lib/support/text.h"

namespace gpucc {

// An empty field takes two bytes packed and many more unpacked, so their number has its own bound.
inline constexpr size_t kMaxRecordFields = size_t{1} << 22;

// Both give nothing for a record of over `max_bytes`, uncompressed.
std::optional<std::string> EncodeEntry(const std::string& key, ArrayRef<std::string> record,
                                       size_t max_bytes);
// Nor for an entry that is damaged, or was made for another key.
std::optional<Words> DecodeEntry(const std::string& key, StringRef bytes, size_t max_bytes);

}  // namespace gpucc
