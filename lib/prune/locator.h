// Follows a text's line markers from its start to its end.
#pragma once

#include "lib/prune/lexer.h"

namespace gpucc::prune {

class Locator {
 public:
  Locator(StringRef text, ArrayRef<Directive> directives) : text_(text), directives_(directives) {}

  // Offsets only grow.
  const Place& MoveTo(size_t offset);

  const Place& place() const { return place_; }
  size_t column() const { return at_ - line_start_; }
  ArrayRef<Directive> directives_ahead() const { return directives_; }

 private:
  StringRef text_;
  ArrayRef<Directive> directives_;
  size_t at_ = 0;
  size_t line_start_ = 0;
  Place place_;
};

}  // namespace gpucc::prune
