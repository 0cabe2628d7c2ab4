#include "lib/support/prefix_map.h"

namespace gpucc {

PrefixMap PrefixMap::FromArguments(ArrayRef<std::string> arguments) {
  PrefixMap map;
  for (StringRef word : arguments) {
    if (word.consume_front("-ffile-prefix-map=") || word.consume_front("-fdebug-prefix-map=")) {
      const auto [from, to] = word.rsplit('=');
      map.entries_.emplace_back(from, to);
    }
  }
  return map;
}

std::string PrefixMap::Apply(StringRef path) const {
  for (const auto& [from, to] : llvm::reverse(entries_)) {
    if (path.consume_front(from)) return Concat(to, path);
  }
  return path.str();
}

}  // namespace gpucc
