// `gpucc inspect`: the kernels in built files, and the GPUs that can run them.
#pragma once

#include <string>

#include "lib/support/status.h"

namespace gpucc {

Status RunInspectCommand(ArrayRef<std::string> words);

}  // namespace gpucc
