// Finds the source lines that gcc's or clang's messages may quote.
#pragma once

#include <set>
#include <string>

#include "lib/support/text.h"

namespace gpucc {

// It errs towards too many: any of the `numbers` may be a line of any of the `files`.
struct QuotedLines {
  std::set<std::string> files;
  std::set<size_t> numbers;
  // Whether quoted lines have their numbers in the margin. If not, any line may be among them.
  bool are_numbered = false;
};

QuotedLines FindQuotedLines(StringRef messages);

}  // namespace gpucc
