// The options and variables of Kokkos' nvcc_wrapper, in front of the gcc-style driver.
#pragma once

#include <string>

#include "lib/support/status.h"

namespace gpucc {

inline constexpr StringRef kNvccWrapperName = "nvcc_wrapper";

// `name` is the file name that gpucc was called by.
Status RunWithNvccWrapperOptions(StringRef name, ArrayRef<std::string> words);

}  // namespace gpucc
