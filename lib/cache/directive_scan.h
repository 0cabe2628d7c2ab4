// Finds the header names that a source file asks the preprocessor about.
//
// It errs towards too many: directives in comments and in skipped branches count as well.
#pragma once

#include <string>
#include <vector>

#include "lib/support/text.h"

namespace gpucc {

struct HeaderName {
  std::string name;
  bool quoted = false;      // Also looked for beside the file that names it.
  bool only_asked = false;  // By __has_include: whether it exists matters even if it is not read.

  auto operator<=>(const HeaderName&) const = default;
};

struct Directives {
  std::vector<HeaderName> headers;
  bool has_computed_include = false;  // #include MACRO
  Words clock_macros;                 // __TIME__ and its kin.
  // Why the text's effect cannot be told from the files that were read, or empty.
  std::string unpredictable;
};

Directives ScanDirectives(StringRef text);

// Whether preprocessed text makes the assembler read another file.
bool AssemblerReadsFiles(StringRef text);

}  // namespace gpucc
