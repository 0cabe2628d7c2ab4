// ptxas, fatbinary and nvlink exit with 0 when the disk is full, and leave their output short.
#pragma once

#include "lib/plan/step.h"

namespace gpucc {

// Fails if the file is missing or empty, or is a cubin or a fat binary that is cut short.
Status CheckToolOutput(StringRef tool, const std::string& path);

// Makes `step` check its outputs before anything uses or stores them, if its tool is one of those.
void AddOutputCheck(Step& step);

}  // namespace gpucc
