#include "tests/fuzz/target.h"

#include <cstdlib>

namespace gpucc::fuzz {

std::vector<Target> AllTargets() {
  return {Arguments(),    GpuTargets(),   SettingsFiles(), Listings(), Depfiles(),
          CacheEntries(), Preprocessor(), Pruner(),        Kernels()};
}

void Require(bool holds, const char* property) {
  if (holds) return;
  llvm::errs() << "does not hold: " << property << "\n";
  std::abort();
}

Words LinesOf(StringRef input) {
  Words words;
  for (const StringRef line : llvm::split(input, '\n')) {
    std::ranges::replace(words.emplace_back(line), '\0', '\n');
  }
  return words;
}

}  // namespace gpucc::fuzz
