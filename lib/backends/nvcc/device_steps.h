// The steps that run the toolkit's own programs: cudafe++, cicc, ptxas and fatbinary.
#pragma once

#include "lib/backends/nvcc/context.h"

namespace gpucc {

StatusOr<Step> ToolkitStep(const NvccContext& context, const ListedCommand& listed);

}  // namespace gpucc
