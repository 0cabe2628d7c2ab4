// Which pieces of an outline are needed.
#pragma once

#include "lib/prune/outline.h"

namespace gpucc::prune {

// By piece. A piece is needed once its conditions hold, and what it names is then in use too.
// Those `left_out` never are.
std::vector<bool> FindNeeded(const Outline& outline, ArrayRef<Name> roots, const NameTable& names,
                             ArrayRef<uint32_t> left_out = {});

}  // namespace gpucc::prune
