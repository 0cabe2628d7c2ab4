// gpucc compdb [FILE|DIR] [-o FILE]
#pragma once

#include <string>

#include "lib/support/status.h"

namespace gpucc {

Status RunCompdbCommand(ArrayRef<std::string> words);

}  // namespace gpucc
