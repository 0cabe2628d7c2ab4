// gpucc compile-task TASK -o RESULT
#pragma once

#include <string>

#include "lib/support/status.h"

namespace gpucc {

Status RunCompileTaskCommand(ArrayRef<std::string> words);

}  // namespace gpucc
