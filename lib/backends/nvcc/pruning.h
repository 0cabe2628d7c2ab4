// Puts lib/prune between the preprocessor and the front ends.
#pragma once

#include <memory>
#include <string>

#include "lib/backends/nvcc/context.h"
#include "lib/backends/nvcc/sharing.h"

namespace gpucc {

// Why this compile cannot be pruned, or empty.
std::string WhyNotPruned(const NvccContext& context);

// Makes the front ends among `steps` read pruned copies of the texts in `text_folder`, and adds the
// step that writes those. If a step then fails, all run again with the whole texts. The copies are
// whole too if a library's version is not verified. The result is filled in before any front end
// starts.
StatusOr<std::shared_ptr<const Likenesses>> PruneFrontEnds(const NvccContext& context,
                                                           const std::string& text_folder,
                                                           std::vector<Step>& steps);

}  // namespace gpucc
