// `gpucc compare`: replays a build's CUDA compiles with its own compiler and with gpucc.
#pragma once

#include "lib/support/status.h"

namespace gpucc {

// The exit code is 1 on a difference, and 2 if nothing could be compared.
Status RunCompareCommand(ArrayRef<std::string> words);

}  // namespace gpucc
