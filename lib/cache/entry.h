// A record as it is kept on disk and on a server: magic, checksum, length, then the record
// compressed with zstd.
#pragma once

#include <optional>
#include <string>

#include "lib/support/text.h"

namespace gpucc {

// An empty field takes two bytes in an entry but a whole std::string in memory. Without this bound,
// a small entry from a server could exhaust the memory.
inline constexpr size_t kMaxRecordFields = size_t{1} << 22;

// Both give nothing for a record of over `max_bytes`, uncompressed.
std::optional<std::string> EncodeEntry(const std::string& key, ArrayRef<std::string> record,
                                       size_t max_bytes);
// This also gives nothing for an entry that is damaged, or was made for another key.
std::optional<Words> DecodeEntry(const std::string& key, StringRef bytes, size_t max_bytes);

}  // namespace gpucc
