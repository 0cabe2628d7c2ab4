// Links HIP's relocatable device code into an object that holds the program's one fat binary.
#pragma once

#include <string>
#include <vector>

#include "lib/link/bundles.h"
#include "lib/link/device_link.h"

namespace gpucc {

struct BundleLink {
  std::vector<const BundledObject*> objects;
  Words paths;  // Of a copy of each.
  Words targets;
  Words options;  // Those of the line that concern the GPU side.
  std::string output;
};

// Placeholder objects that define HIP's fat binary symbols for a trial link, which runs before the
// device link has defined them. The symbols are hidden, and a linker refuses an undefined hidden
// symbol even when told to ignore undefined ones.
StatusOr<Words> HipStandIns(const LinkContext& context, const std::vector<BundledObject>& objects);

StatusOr<ProcessResult> RunHipLink(const LinkContext& context, const BundleLink& link);

}  // namespace gpucc
