// Puts lib/prune between the preprocessor and the front ends.
#pragma once

#include <string>

#include "lib/backends/nvcc/context.h"

namespace gpucc {

// Why this compile cannot be pruned, or empty.
std::string WhyNotPruned(const NvccContext& context);

// Makes the front ends read pruned copies of the texts in `text_folder`, and adds the step that
// writes those. If a step then fails, all run again with the whole texts. The copies are whole too
// if a library's version is not verified.
Status PruneAndShare(const NvccContext& context, const std::string& text_folder,
                     Pipeline& pipeline);

}  // namespace gpucc
