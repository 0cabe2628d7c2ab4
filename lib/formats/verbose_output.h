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

enum class CompilerFamily { kOther, kGcc, kClang };

struct VerboseOutput {
  std::vector<IncludeFolder> folders;  // In search order.
  Words programs;                      // The driver, and the programs that it ran.
  CompilerFamily family = CompilerFamily::kOther;
  Words configuration_files;  // gcc's specs, or clang's.
  // The driver's options, less those of the probe itself. clang shows only its front end's, so for
  // it these are the options behind them that matter to a cache.
  Words options;
};

VerboseOutput ReadVerboseOutput(StringRef messages);

}  // namespace gpucc
