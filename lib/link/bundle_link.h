// The device links of HIP and SYCL, which their own compilers carry out.
//
// Each gives an ordinary object, so the final link stays the host compiler's.
#pragma once

#include <vector>

#include "lib/link/bundles.h"
#include "lib/link/device_link.h"

namespace gpucc {

// Gives the objects to add to the link. They cover the archive members that the linker takes for
// `line`; with no line, all of `objects`.
StatusOr<Words> LinkBundles(const LinkContext& context, const LinkLine* line,
                            const std::vector<BundledObject>& objects);

}  // namespace gpucc
