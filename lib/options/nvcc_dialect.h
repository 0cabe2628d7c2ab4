// nvcc's own command line, in the gcc-style words that the parser reads.
#pragma once

#include <optional>

#include "lib/options/nvcc_options.h"

namespace gpucc {

// The gcc-style words that mean what `words` mean to nvcc, for a gcc-style compile to take on.
// Gives nothing if any word's meaning is in doubt, which includes text that nvcc's shell would act
// on. Unknown options are treated as under --forward-unknown-to-host-compiler.
std::optional<Words> TranslateNvccArguments(ArrayRef<std::string> words);

// The nearest gcc-style words, less what has no counterpart. They are good enough to read a source
// with and to tell what a compile reads and writes, but not to build it.
Words ApproximateNvccArguments(ArrayRef<NvccArgument> arguments);

}  // namespace gpucc
