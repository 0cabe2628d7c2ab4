// gpucc and gpu++: the command line is gcc's.
#pragma once

#include "lib/support/status.h"

namespace gpucc {

// With no GPU work to do, the host compiler replaces this process.
Status RunAsGcc(ArrayRef<std::string> words, bool cxx_driver);

}  // namespace gpucc
