#include "lib/cache/entry.h"

#include "lib/support/hash.h"
#include "lib/support/record.h"
#include "llvm/Support/Compression.h"
#include "llvm/Support/Error.h"

namespace gpucc {
namespace {

constexpr StringRef kMagic = "gpucc cache 1\n";

// The checksum covers the key, so an intact entry that is stored under the wrong key is a miss too.
std::string Checksum(const std::string& key, StringRef body) {
  return HashWords({key, HashText(body)});
}

}  // namespace

std::optional<std::string> EncodeEntry(const std::string& key, ArrayRef<std::string> record,
                                       size_t max_bytes) {
  const std::string packed = PackRecord(record);
  if (packed.size() > max_bytes || record.size() > kMaxRecordFields) return std::nullopt;
  llvm::SmallVector<uint8_t, 0> compressed;
  llvm::compression::zstd::compress(llvm::arrayRefFromStringRef(packed), compressed, /*Level=*/1);
  const std::string body = Concat(packed.size(), "\n", llvm::toStringRef(compressed));
  return Concat(kMagic, Checksum(key, body), body);
}

std::optional<Words> DecodeEntry(const std::string& key, StringRef bytes, size_t max_bytes) {
  size_t size = 0;
  if (!bytes.consume_front(kMagic) ||
      !bytes.consume_front(Checksum(key, bytes.substr(kDigestLength))) ||
      bytes.consumeInteger(10, size) || !bytes.consume_front("\n") || size > max_bytes) {
    return std::nullopt;
  }
  llvm::SmallVector<uint8_t, 0> record;
  if (llvm::errorToBool(
          llvm::compression::zstd::decompress(llvm::arrayRefFromStringRef(bytes), record, size))) {
    return std::nullopt;
  }
  return UnpackRecord(llvm::toStringRef(record), kMaxRecordFields);
}

}  // namespace gpucc
