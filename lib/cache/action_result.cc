#include "lib/cache/action_result.h"

#include <map>

#include "llvm/Support/LEB128.h"
#include "llvm/Support/SHA256.h"

namespace gpucc {
namespace {

enum WireType : uint64_t { kVarint = 0, kFixed64 = 1, kBytes = 2, kFixed32 = 5 };

constexpr uint64_t Tag(uint64_t field, WireType type) { return field << 3 | type; }
constexpr uint64_t kOutputFiles = Tag(2, kBytes);
constexpr uint64_t kPath = Tag(1, kBytes);
constexpr uint64_t kDigest = Tag(2, kBytes);
constexpr uint64_t kHash = Tag(1, kBytes);
constexpr uint64_t kSize = Tag(2, kVarint);

std::string Varint(uint64_t value) {
  std::string bytes;
  llvm::raw_string_ostream stream(bytes);
  llvm::encodeULEB128(value, stream);
  return bytes;
}

std::string Field(uint64_t tag, StringRef bytes) {
  return Concat(Varint(tag), Varint(bytes.size()), bytes);
}

std::optional<uint64_t> ConsumeVarint(StringRef& bytes) {
  if (bytes.empty()) return std::nullopt;
  const StringRef start = bytes.take_front(10);  // LLVM would read on, and overflow its shift.
  unsigned length = 0;
  const char* error = nullptr;
  const uint64_t value =
      llvm::decodeULEB128(start.bytes_begin(), &length, start.bytes_end(), &error);
  bytes = bytes.substr(length);
  return error == nullptr ? std::optional(value) : std::nullopt;
}

// The first value of each tag; none at all if the message is damaged.
std::map<uint64_t, StringRef> Fields(StringRef bytes) {
  std::map<uint64_t, StringRef> fields;
  while (!bytes.empty()) {
    const std::optional<uint64_t> tag = ConsumeVarint(bytes);
    if (!tag) return {};
    std::optional<uint64_t> length;
    if (const uint64_t type = *tag & 7; type == kBytes) {
      length = ConsumeVarint(bytes);
    } else if (type == kFixed32 || type == kFixed64) {
      length = type == kFixed32 ? 4 : 8;
    } else if (StringRef rest = bytes; type == kVarint && ConsumeVarint(rest)) {
      length = bytes.size() - rest.size();
    }
    if (!length || *length > bytes.size()) return {};
    fields.emplace(*tag, bytes.take_front(*length));
    bytes = bytes.drop_front(*length);
  }
  return fields;
}

}  // namespace

BlobDigest BlobDigest::Of(StringRef bytes) {
  return {llvm::toHex(llvm::SHA256::hash(llvm::arrayRefFromStringRef(bytes)), /*LowerCase=*/true),
          bytes.size()};
}

std::string EncodeActionResult(const BlobDigest& blob) {
  const std::string digest = Concat(Field(kHash, blob.sha256), Varint(kSize), Varint(blob.size));
  return Field(kOutputFiles, Field(kPath, "gpucc-entry") + Field(kDigest, digest));
}

std::optional<BlobDigest> DecodeActionResult(StringRef bytes) {
  std::map<uint64_t, StringRef> digest = Fields(Fields(Fields(bytes)[kOutputFiles])[kDigest]);
  const StringRef hash = digest[kHash];
  const std::optional<uint64_t> size = ConsumeVarint(digest[kSize]);
  if (!size || hash.size() != 64 || !llvm::all_of(hash, llvm::isHexDigit)) return std::nullopt;
  return BlobDigest{hash.lower(), *size};
}

}  // namespace gpucc
