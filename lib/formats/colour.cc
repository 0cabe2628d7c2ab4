#include "lib/formats/colour.h"

namespace gpucc {

std::string WithoutColour(StringRef text) {
  std::string plain;
  while (!text.empty()) {
    const auto [before, sequence] = text.split("\x1b[");
    plain += before;
    text = sequence.drop_until(llvm::isAlpha).substr(1);
  }
  return plain;
}

}  // namespace gpucc
