// From a gcc-style command line to an Invocation.
#pragma once

#include "lib/options/invocation.h"

namespace gpucc {

// What NVCC_PREPEND_FLAGS and NVCC_APPEND_FLAGS add, in gcc's style.
struct NvccAdditions {
  Words before;
  Words after;
};

// `words` has no program name, and its response files are expanded already.
StatusOr<Invocation> ParseArguments(ArrayRef<std::string> words, bool cxx_driver = false,
                                    const NvccAdditions& additions = {});

// How many of `words` ParseArguments takes for the option at their front.
StatusOr<size_t> OptionLength(ArrayRef<std::string> words);

// The words that nvcc makes of a list for a tool: commas and spaces separate, and a backslash or
// double quotes protect them.
Words SplitNvccList(StringRef list);

}  // namespace gpucc
