// The macros on which a stretch of text depends. While they stand, so does its result.
#pragma once

#include <utility>
#include <vector>

#include "lib/preprocess/token.h"

namespace gpucc::preprocess {

// Names that were no macro count too.
using Definitions = std::vector<std::pair<const Symbol*, const Macro*>>;

inline bool StillHold(const Definitions& definitions) {
  return llvm::all_of(definitions, [](auto& entry) { return entry.first->macro == entry.second; });
}

class Reads {
 public:
  void Start() {
    ++number_;
    definitions_.clear();
    is_repeatable_ = true;
  }

  const Macro* Look(Symbol* symbol) {
    if (std::exchange(symbol->noted_in, number_) != number_) {
      definitions_.emplace_back(symbol, symbol->macro);
    }
    return symbol->macro;
  }
  // The result depends on more than macros.
  void Spoil() { is_repeatable_ = false; }

  bool is_repeatable() const { return is_repeatable_; }
  const Definitions& definitions() const { return definitions_; }

 private:
  uint32_t number_ = 1;
  Definitions definitions_;
  bool is_repeatable_ = true;
};

}  // namespace gpucc::preprocess
