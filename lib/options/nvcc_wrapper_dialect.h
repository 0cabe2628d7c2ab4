// The command line of Kokkos' nvcc_wrapper, in gpucc's terms.
#pragma once

#include <string>

#include "lib/support/status.h"

namespace gpucc {

inline constexpr StringRef kNvccWrapperName = "nvcc_wrapper";

struct WrapperOptionSpec {
  const char* name;
  const char* help;
};
// The options that nvcc_wrapper has and gcc and nvcc have not.
ArrayRef<WrapperOptionSpec> WrapperOptionTable();

struct WrapperLine {
  Words words;  // In gcc's style.
  bool show = false;
  bool host_version = false;
};

// Applies the options of the table. `as_wrapper` adds the habits that are not gcc's: every C++
// source is CUDA, and a few of gcc's options are dropped or mean something else. They also
// apply to the lines of a Kokkos that was configured for nvcc. Response files are expanded.
StatusOr<WrapperLine> TranslateWrapperArguments(ArrayRef<std::string> words, bool as_wrapper);

}  // namespace gpucc
