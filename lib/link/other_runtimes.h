// The runtimes of HIP and SYCL, for a link whose inputs call them.
#pragma once

#include "lib/link/object_scan.h"
#include "lib/options/invocation.h"

namespace gpucc {

// Arguments for the very end of the line. A toolkit that cannot be found adds none, since the line
// may name the runtime itself; the linker then says what is missing.
Words HipAndSyclRuntimes(const Invocation& invocation, const LinkNeeds& needs,
                         const Settings& settings);

}  // namespace gpucc
