// Chooses the targets of a device link from the images that its objects hold.
#pragma once

#include "lib/formats/fatbin.h"

namespace gpucc {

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
