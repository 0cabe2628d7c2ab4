#include "lib/formats/fatbin.h"

#include <lz4.h>
#include <zstd.h>

#include "llvm/Support/Endian.h"

namespace gpucc {
namespace {

using llvm::support::endian::read16le;
using llvm::support::endian::read32le;
using llvm::support::endian::read64le;

// A fat binary: magic (4 bytes), version (2), header size (2), size of the images (8).
constexpr size_t kHeaderBytes = 16;
// An image: kind (2), version (2), header size (4), payload size (8), then these fields.
constexpr size_t kPackedSizeOffset = 16;  // The payload is padded.
constexpr size_t kArchOffset = 28;
constexpr size_t kFlagsOffset = 40;
constexpr size_t kImageHeaderBytes = 48;
constexpr size_t kUnpackedSizeOffset = 56;  // In a compressed image, whose header is longer.
constexpr uint64_t kMaxImageBytes = 1 << 30;
enum ImageKind { kPtxImage = 1, kElfImage = 2, kLtoImage = 8 };
enum ImageFlag {
  kDebug = 0x2,
  kLz4 = 0x2000,
  kZstd = 0x8000,
  kArchSpecific = 0x100000,
  kFamilySpecific = 0x200000
};

// Splits off a header and the payload it announces. Gives the payload, or nothing if it is cut off.
std::optional<StringRef> ConsumeBlock(StringRef& bytes, uint64_t header_size) {
  const uint64_t payload_size = read64le(bytes.data() + 8);
  if (header_size < kHeaderBytes || header_size > bytes.size() ||
      payload_size > bytes.size() - header_size) {
    return std::nullopt;
  }
  const StringRef payload = bytes.substr(header_size, payload_size);
  bytes = bytes.drop_front(header_size + payload_size);
  return payload;
}

bool ReadImages(StringRef bytes, std::vector<FatbinImage>& images) {
  while (bytes.size() >= kImageHeaderBytes) {
    const int kind = read16le(bytes.data());
    const uint64_t flags = read64le(bytes.data() + kFlagsOffset);
    FatbinImage image{CodeKind::kMachine, {static_cast<int>(read32le(bytes.data() + kArchOffset))}};
    if (kind != kElfImage) image.code = kind == kPtxImage ? CodeKind::kPtx : CodeKind::kLto;
    if ((flags & kArchSpecific) != 0) image.arch.suffix = "a";
    if ((flags & kFamilySpecific) != 0) image.arch.suffix = "f";
    image.debug = (flags & kDebug) != 0;
    const StringRef header = bytes.take_front(read32le(bytes.data() + 4));
    const std::optional<StringRef> payload = ConsumeBlock(bytes, read32le(bytes.data() + 4));
    if (!payload) return false;
    image.payload = *payload;
    if ((flags & (kLz4 | kZstd)) != 0 && header.size() >= kUnpackedSizeOffset + 8) {
      image.compression = (flags & kLz4) != 0 ? FatbinImage::kLz4 : FatbinImage::kZstd;
      image.payload = payload->take_front(read32le(header.data() + kPackedSizeOffset));
      image.unpacked_size = read64le(header.data() + kUnpackedSizeOffset);
    }
    if (kind == kPtxImage || kind == kElfImage || kind == kLtoImage) images.push_back(image);
  }
  return bytes.empty();
}

}  // namespace

bool Unpack(const FatbinImage& image, std::string& bytes) {
  const StringRef payload = image.payload;
  if (std::max<uint64_t>(image.unpacked_size, payload.size()) > kMaxImageBytes) return false;
  if (image.compression == FatbinImage::kNone) {
    bytes = payload;
    return true;
  }
  // The stated size is checked against the data before that much is allocated.
  if (image.compression == FatbinImage::kZstd) {
    if (ZSTD_getFrameContentSize(payload.data(), payload.size()) != image.unpacked_size)
      return false;
    bytes.resize(image.unpacked_size);
    return ZSTD_decompress(bytes.data(), bytes.size(), payload.data(), payload.size()) ==
           bytes.size();
  }
  if (image.unpacked_size > 255 * payload.size()) return false;
  bytes.resize(image.unpacked_size);
  const int size = static_cast<int>(bytes.size());
  return LZ4_decompress_safe(payload.data(), bytes.data(), static_cast<int>(payload.size()),
                             size) == size;
}

StatusOr<std::vector<Fatbin>> ReadFatbins(StringRef section, const std::string& owner) {
  std::vector<Fatbin> fatbins;
  while (!(section = section.ltrim('\0')).empty()) {
    const StringRef from_here = section;
    const bool has_header = section.size() >= kHeaderBytes && section.starts_with(kFatbinMagic);
    const auto images =
        has_header ? ConsumeBlock(section, read16le(section.data() + 6)) : std::nullopt;
    if (!images || !ReadImages(*images, fatbins.emplace_back(Fatbin{owner}).images)) {
      return Error(Concat("the GPU code in '", owner, "' is damaged"),
                   {.hint = "compile it again"});
    }
    fatbins.back().bytes = from_here.drop_back(section.size());
  }
  return fatbins;
}

}  // namespace gpucc
