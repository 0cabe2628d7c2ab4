#pragma once

#include <string>
#include <utility>
#include <vector>

#include "lib/support/text.h"

namespace gpucc {

// The renaming that -ffile-prefix-map and -fdebug-prefix-map ask for.
class PrefixMap {
 public:
  // Picks those options out of a compiler's arguments.
  static PrefixMap FromArguments(ArrayRef<std::string> arguments);

  // As in gcc, the last option whose prefix matches wins.
  std::string Apply(StringRef path) const;

 private:
  std::vector<std::pair<std::string, std::string>> entries_;
};

}  // namespace gpucc
