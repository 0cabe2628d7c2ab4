#pragma once

#include "lib/support/files.h"

namespace gpucc {

// Takes an exclusive lock, which lasts until the file is closed. It waits for only about that long,
// since a stopped process must not stall a build. If another holds the lock, errno is EWOULDBLOCK.
bool TryLock(const Descriptor& file, int milliseconds = 0);

}  // namespace gpucc
