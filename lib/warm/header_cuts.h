// Where the host compile's text can be cut into a precompiled header and a rest.
//
// gcc saves all declarations in such a header, but not the state that pragmas leave. So a cut must
// lie between declarations at file scope, where that state is the initial one or can be set again.
#pragma once

#include <optional>
#include <vector>

#include "lib/formats/braces.h"

namespace gpucc::warm {

class HeaderCuts {
 public:
  // `text` must outlive the result.
  static std::optional<HeaderCuts> Find(StringRef text);

  // `place` is the start of a line in the text.
  bool IsAllowed(const char* place) const;

 private:
  Braces braces_;
  // Where a pragma's effect begins, where it ends, where the next begins, and so on.
  std::vector<const char*> changes_;
};

}  // namespace gpucc::warm
