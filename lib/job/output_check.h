// ptxas, fatbinary and nvlink exit with 0 when the disk is full, and leave their output short. What
// they leave can become a program that links and has no kernels.
#pragma once

#include "lib/action/action.h"

namespace gpucc {

// If the action runs one of those, makes it check its outputs before anything uses or stores them.
void AddOutputCheck(Action& action);

}  // namespace gpucc
