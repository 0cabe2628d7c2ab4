// `gpucc doctor`: what gpucc finds on this machine, and whether it works.
#pragma once

#include <string>

#include "lib/support/status.h"

namespace gpucc {

Status RunDoctorCommand(ArrayRef<std::string> words);

}  // namespace gpucc
