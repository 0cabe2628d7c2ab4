// Records which macros a stretch of text looked up. While those keep their definitions, its
// expansion can be reused.
#pragma once

#include <utility>
#include <vector>

#include "lib/preprocess/token.h"

namespace gpucc::preprocess {

// A name that was no macro is listed with null, since defining it would change the result too.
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
