// Preprocessed texts for the tests of pruning.
#pragma once

#include <string>

#include "lib/support/text.h"

namespace gpucc::prune {

inline bool OnlyTheHeader(StringRef file, bool /*is_system_header*/) { return file == "vetted.h"; }

inline std::string Text(StringRef header, StringRef user) {
  return Concat("# 1 \"a.cu\"\n# 1 \"vetted.h\" 1 3\n", header, "\n# 2 \"a.cu\" 2\n", user, "\n");
}

}  // namespace gpucc::prune
