#include "lib/backends/link/fatbin.h"

#include <set>

#include "llvm/Support/Endian.h"

namespace gpucc {
namespace {

using llvm::support::endian::read16le;
using llvm::support::endian::read32le;
using llvm::support::endian::read64le;

// A fat binary: magic (4 bytes), version (2), header size (2), size of the images (8).
constexpr uint32_t kMagic = 0xba55ed50;
constexpr size_t kHeaderBytes = 16;
// An image: kind (2), version (2), header size (4), payload size (8), then these fields.
constexpr size_t kArchOffset = 28;
constexpr size_t kFlagsOffset = 40;
constexpr size_t kImageHeaderBytes = 48;
enum ImageKind { kPtxImage = 1, kElfImage = 2, kLtoImage = 8 };
enum ImageFlag { kDebug = 0x2, kArchSpecific = 0x100000, kFamilySpecific = 0x200000 };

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
    if (kind == kPtxImage || kind == kElfImage || kind == kLtoImage) images.push_back(image);
    if (!ConsumeBlock(bytes, read32le(bytes.data() + 4))) return false;
  }
  return bytes.empty();
}

// The GPUs of Jetson and Drive boards. Their numbers lie among the others', but nvlink lets neither
// kind use the other's machine code.
bool IsTegra(int number) { return llvm::is_contained({32, 53, 62, 72, 87, 88, 101}, number); }

bool InOneFamily(int a, int b) {
  return a == b || (a / 10 == b / 10 && !IsTegra(a) && !IsTegra(b));
}

// Whether nvlink can make code for `target` out of `image`. nvlink also lets sm_100a machine code
// into a link for sm_100, but not every GPU that runs sm_100 can run that code.
bool Serves(const FatbinImage& image, const Arch& target) {
  if (image.arch.suffix == "a") return image.arch == target;
  const bool needs_family = image.code == CodeKind::kMachine || image.arch.suffix == "f";
  return image.arch.number <= target.number &&
         (!needs_family || InOneFamily(image.arch.number, target.number));
}

const Fatbin* FirstLacking(const std::vector<Fatbin>& fatbins, const Arch& target, bool lto) {
  const auto serves = [&](const FatbinImage& image) {
    return Serves(image, target) && (lto || image.code != CodeKind::kLto);
  };
  for (const Fatbin& fatbin : fatbins) {
    if (llvm::none_of(fatbin.images, serves)) return &fatbin;
  }
  return nullptr;
}

std::string Describe(const Fatbin& fatbin) {
  std::set<std::string> names;
  for (const FatbinImage& image : fatbin.images) {
    names.insert((image.code == CodeKind::kMachine ? "sm_" : "compute_") + image.arch.ToString());
  }
  return Concat("'", fatbin.owner, "' has ", llvm::join(names, ", "));
}

bool HasCode(const Fatbin& fatbin, CodeKind code) {
  return llvm::any_of(fatbin.images, [&](const FatbinImage& image) { return image.code == code; });
}

std::set<Arch> ArchsWith(const std::vector<Fatbin>& fatbins, CodeKind code) {
  std::set<Arch> archs;
  for (const Fatbin& fatbin : fatbins) {
    for (const FatbinImage& image : fatbin.images) {
      if (image.code == code) archs.insert(image.arch);
    }
  }
  return archs;
}

}  // namespace

StatusOr<std::vector<Fatbin>> ReadFatbins(StringRef section, const std::string& owner) {
  std::vector<Fatbin> fatbins;
  while (!(section = section.ltrim('\0')).empty()) {
    const StringRef from_here = section;
    const bool has_header = section.size() >= kHeaderBytes && read32le(section.data()) == kMagic;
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

StatusOr<DeviceLinkTargets> ChooseDeviceLinkTargets(const std::vector<Fatbin>& fatbins,
                                                    const std::vector<Arch>& requested, bool lto) {
  DeviceLinkTargets result;
  for (const Fatbin& fatbin : fatbins) {
    result.lto |= HasCode(fatbin, CodeKind::kLto) && (lto || !HasCode(fatbin, CodeKind::kMachine));
    result.debug |= llvm::any_of(fatbin.images, [](auto& image) { return image.debug; });
  }
  std::set<Arch> candidates = ArchsWith(fatbins, CodeKind::kMachine);
  if (candidates.empty()) candidates.insert(requested.begin(), requested.end());
  if (result.lto) candidates.merge(ArchsWith(fatbins, CodeKind::kLto));

  Words gaps;
  const auto add_served = [&](const std::set<Arch>& archs) {
    for (const Arch& arch : archs) {
      const Fatbin* lacking = FirstLacking(fatbins, arch, result.lto);
      if (lacking == nullptr) {
        result.targets.push_back({arch, arch});
      } else {
        gaps.push_back(Concat("sm_", arch.ToString(), " (", Describe(*lacking), ")"));
      }
    }
  };
  add_served(candidates);
  // Machine code even from PTX alone: otherwise nvlink leaves all to the driver, and a missing
  // symbol shows only when the program runs. The driver still links the PTX for a newer GPU.
  if (result.targets.empty()) add_served(ArchsWith(fatbins, CodeKind::kPtx));
  if (result.targets.empty()) {
    return Error("the objects with relocatable device code have no target in common",
                 {Concat("cannot link for ", llvm::join(gaps, ", nor for ")),
                  "compile them all with the same --cuda-gpu-arch options"});
  }
  // nvcc refuses to make both sm_100 and sm_100f, which run on the same GPUs.
  const std::vector<Target> served = result.targets;
  std::erase_if(result.targets, [&](const Target& target) {
    const Arch family{target.arch.number, "f"};
    return target.arch.suffix.empty() && llvm::is_contained(served, Target{family, family});
  });
  if (!gaps.empty())
    result.warning = Concat("the device link leaves out ", llvm::join(gaps, " and "));
  return result;
}

Status RequireTarget(const std::vector<Fatbin>& fatbins, const Arch& target, bool lto) {
  const Fatbin* lacking = FirstLacking(fatbins, target, lto);
  if (lacking == nullptr) return OkStatus();
  return Error(Concat("cannot link device code for sm_", target.ToString()),
               {Describe(*lacking), "choose a target that every object has"});
}

}  // namespace gpucc
