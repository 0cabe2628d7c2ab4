// gpucc cache stats|clear|trim
#pragma once

#include "lib/support/status.h"

namespace gpucc {

Status RunCacheCommand(ArrayRef<std::string> words);

}  // namespace gpucc
