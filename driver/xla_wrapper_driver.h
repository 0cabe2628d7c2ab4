// gpucc in place of the script that XLA's and JAX's Bazel toolchain has for a compiler.
#pragma once

#include <string>

#include "lib/support/status.h"

namespace gpucc {

inline constexpr const char* kXlaWrapperName = "crosstool_wrapper_driver_is_not_gcc";

Status RunAsXlaWrapper(ArrayRef<std::string> words);

}  // namespace gpucc
