// Which pieces of an outline are needed.
#pragma once

#include "lib/prune/outline.h"

namespace gpucc::prune {

// Gives a flag for each piece. A piece is needed once its conditions hold, and the names in it are
// then in use too. The pieces in `left_out` are never needed.
std::vector<bool> FindNeeded(const Outline& outline, ArrayRef<Name> roots, const NameTable& names,
                             ArrayRef<uint32_t> left_out = {});

}  // namespace gpucc::prune
