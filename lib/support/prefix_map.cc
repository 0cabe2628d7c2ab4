#include "lib/support/prefix_map.h"

namespace gpucc {

std::string MapPath(StringRef path, ArrayRef<std::string> arguments) {
  for (StringRef word : llvm::reverse(arguments)) {
    const bool maps =
        word.consume_front("-ffile-prefix-map=") || word.consume_front("-fdebug-prefix-map=");
    const auto [from, to] = word.rsplit('=');
    if (maps && path.consume_front(from)) return Concat(to, path);
  }
  return path.str();
}

}  // namespace gpucc
