// The protocol buffer that Bazel's caches expect under /ac/, as far as gpucc uses it: an
// ActionResult with one output file.
//
//     ActionResult { repeated OutputFile output_files = 2; }
//     OutputFile   { string path = 1; Digest digest = 2; }
//     Digest       { string hash = 1; int64 size_bytes = 2; }
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "lib/support/text.h"

namespace gpucc {

struct BlobDigest {
  std::string sha256;
  uint64_t size = 0;

  bool operator==(const BlobDigest&) const = default;
  static BlobDigest Of(StringRef bytes);
};

std::string EncodeActionResult(const BlobDigest& blob);
// Skips the fields that a server adds. The hash that it gives is 64 hexadecimal digits.
std::optional<BlobDigest> DecodeActionResult(StringRef bytes);

}  // namespace gpucc
