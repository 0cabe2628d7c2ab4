// Completion scripts for shells.
#pragma once

#include <string>

namespace gpucc {

std::string BashCompletion();
std::string ZshCompletion();

}  // namespace gpucc
