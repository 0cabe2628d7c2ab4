// What `nvcc --device-link` does, over chosen objects and for the targets that they have.
#pragma once

#include <string>
#include <vector>

#include "lib/link/device_link.h"

namespace gpucc {

// As in ".cubin".
std::string DeviceLinkSuffix(const Invocation& invocation);
std::string DeviceLinkOutput(const LinkContext& context);

// The result's messages name the user's files.
StatusOr<ProcessResult> RunNvlink(const LinkContext& context,
                                  const std::vector<const DeviceObject*>& objects);

}  // namespace gpucc
