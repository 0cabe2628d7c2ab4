// `gpucc configure`: writes the settings of the project in the working folder.
#pragma once

#include <string>

#include "lib/support/status.h"

namespace gpucc {

Status RunConfigureCommand(ArrayRef<std::string> words);

}  // namespace gpucc
