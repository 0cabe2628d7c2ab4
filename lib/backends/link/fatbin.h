// Reads which images a fat binary holds, and chooses the targets of a device link from them.
#pragma once

#include <string>
#include <vector>

#include "lib/options/targets.h"

namespace gpucc {

struct FatbinImage {
  CodeKind code;
  Arch arch;
  bool debug = false;
};

// The device code of one source.
struct Fatbin {
  std::string owner;  // For messages: "libk.a(k.o)".
  std::vector<FatbinImage> images;
  StringRef bytes;  // Within the section that it was read from.
};

// `section` holds one fat binary for each source that went into the object.
StatusOr<std::vector<Fatbin>> ReadFatbins(StringRef section, const std::string& owner);

struct DeviceLinkTargets {
  std::vector<Target> targets;
  bool lto = false;
  bool debug = false;
  std::string warning;  // Names the targets that only some of the code has.
};

// Given a target that an object lacks, nvlink only warns and leaves out its kernels. So the targets
// are those that every fat binary can serve. `requested` counts only when none has machine code.
StatusOr<DeviceLinkTargets> ChooseDeviceLinkTargets(const std::vector<Fatbin>& fatbins,
                                                    const std::vector<Arch>& requested, bool lto);

// Fails unless every fat binary can serve `target`.
Status RequireTarget(const std::vector<Fatbin>& fatbins, const Arch& target, bool lto);

}  // namespace gpucc
