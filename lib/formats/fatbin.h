// Reads the images that a fat binary holds.
#pragma once

#include <string>
#include <vector>

#include "lib/options/targets.h"

namespace gpucc {

inline constexpr StringRef kFatbinMagic = "\x50\xed\x55\xba";

struct FatbinImage {
  CodeKind code;
  Arch arch;
  bool debug = false;

  enum Compression { kNone, kLz4, kZstd };
  Compression compression = kNone;
  StringRef payload;
  uint64_t unpacked_size = 0;
};

// Leaves the cubin or PTX in `bytes`. Gives false if it is damaged, or over 1 GiB.
bool Unpack(const FatbinImage& image, std::string& bytes);

// The device code of one source.
struct Fatbin {
  std::string owner;  // For messages: "libk.a(k.o)".
  std::vector<FatbinImage> images;
  StringRef bytes;  // Within the section that it was read from.
};

// `section` holds one fat binary for each source that went into the object.
StatusOr<std::vector<Fatbin>> ReadFatbins(StringRef section, const std::string& owner);

}  // namespace gpucc
