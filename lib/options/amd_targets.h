// AMD's GPU targets, which share their options and their setting with CUDA's.
#pragma once

#include <functional>
#include <vector>

#include "lib/options/targets.h"

namespace gpucc {

// Such as "gfx90a" or "gfx90a:xnack+".
inline bool IsAmdTarget(StringRef name) { return name.starts_with("gfx"); }

// What is left of the options for CUDA.
std::vector<TargetOption> WithoutAmdTargets(ArrayRef<TargetOption> options);

// The targets that the options name, else those of the `archs` setting, else this machine's, which
// `native` gives. Having none is an error.
StatusOr<Words> AmdTargets(ArrayRef<TargetOption> options, StringRef archs,
                           const std::function<Words()>& native);

}  // namespace gpucc
