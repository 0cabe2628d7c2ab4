// Programs with gigabytes of device code.
//
// Host code reaches its data by 32-bit offsets. The linker puts fat binaries among the read-only
// data, between the two, so 2 GB of them end in "relocation truncated to fit". Fat binaries are
// themselves reached only through 64-bit pointers, so a linker script can move them to the end.
#pragma once

#include "lib/link/device_link.h"

namespace gpucc {

// Whether the fat binaries would leave the host's code and data less than half of their 2 GB.
bool HasLargeDeviceCode(const LinkInputs& inputs);

// The options that move the fat binaries. None for gold and mold, which take no such script.
StatusOr<Words> LargeCodeOptions(const LinkContext& context);

}  // namespace gpucc
