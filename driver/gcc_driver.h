// gpucc and gpu++: the command line is gcc's.
#pragma once

#include "lib/support/status.h"

namespace gpucc {

// With no GPU work to do, the host compiler replaces this process.
// `link_name` is given if gpucc stands on PATH under a name of gcc's. It is then the default host
// compiler, and answers --help and --version.
Status RunAsGcc(ArrayRef<std::string> words, bool cxx_driver, const std::string& link_name = "");

}  // namespace gpucc
