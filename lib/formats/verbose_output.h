// What gcc and clang print on stderr under -v, in the C locale.
#pragma once

#include "lib/support/text.h"

namespace gpucc {

struct IncludeFolder {
  enum Use {
    kIgnored,     // It does not exist, or repeats another folder.
    kQuotesOnly,  // Searched for #include "name", but not for #include <name>.
    kSearched,
  };
  std::string path;
  Use use;
};

struct VerboseOutput {
  std::vector<IncludeFolder> folders;  // In search order.
  Words programs;                      // The driver, and the programs that it ran.
};

VerboseOutput ReadVerboseOutput(StringRef messages);

}  // namespace gpucc
