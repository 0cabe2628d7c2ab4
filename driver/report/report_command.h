// gpucc report [TRACE...] [--top=N] [--html=PAGE] [-o TIMELINE]
#pragma once

#include <string>

#include "lib/support/status.h"

namespace gpucc {

Status RunReportCommand(ArrayRef<std::string> words);

}  // namespace gpucc
