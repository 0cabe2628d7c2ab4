// Joins the messages of one source's steps, so that each appears once rather than once a target.
#pragma once

#include <set>
#include <string>

#include "lib/support/text.h"

namespace gpucc {

class MessageMerger {
 public:
  // A front end's text is compared message by message. Any other is dropped only if it repeats as a
  // whole, since equal lines in ptxas's reports are about different targets.
  void Add(StringRef text, bool is_front_end);
  const std::string& text() const { return text_; }

 private:
  std::string text_;
  std::set<std::string> seen_;
};

// Whether stderr is a terminal that takes colour, and the host compiler's `options` allow it.
bool WantsColour(ArrayRef<std::string> options);

}  // namespace gpucc
