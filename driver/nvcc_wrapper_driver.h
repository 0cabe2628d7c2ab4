// The options and variables of Kokkos' nvcc_wrapper, in front of the gcc-style driver.
#pragma once

#include <string>

#include "lib/options/nvcc_wrapper_dialect.h"
#include "lib/support/status.h"

namespace gpucc {

// `name` is the file name that gpucc was called by.
Status RunWithNvccWrapperOptions(StringRef name, ArrayRef<std::string> words);

}  // namespace gpucc
