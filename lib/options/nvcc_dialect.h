// nvcc's own command line, in gpucc's terms.
#pragma once

#include <optional>

#include "lib/support/text.h"

namespace gpucc {

// The gcc-style words that mean what `words` mean to nvcc. Gives nothing if any word's meaning is
// in doubt, which includes text that nvcc's shell would act on. `forwards_unknown` stands for
// --forward-unknown-to-host-compiler.
std::optional<Words> TranslateNvccArguments(ArrayRef<std::string> words,
                                            bool forwards_unknown = false);

// The same, less the options that only nvcc's own link uses.
std::optional<Words> TranslateNvccCompile(ArrayRef<std::string> words);

// The same, less the words in doubt too. Good enough to read a source with, but not to build it.
Words ApproximateNvccArguments(ArrayRef<std::string> words);

// The words of NVCC_PREPEND_FLAGS or NVCC_APPEND_FLAGS.
Words NvccVariable(const std::string& name);

}  // namespace gpucc
