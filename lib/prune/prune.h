// Drops from preprocessed C++ the declarations in vetted headers that the program cannot reach.
//
//     lexer -> outline (declaration, effects, namespaces, conditions) -> reachability -> writer
//
// It goes by spelling alone and keeps whatever it is unsure of. Time is linear in the text, and
// nothing recurses. docs/pruning.md gives the rules.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "lib/prune/differing_functions.h"

namespace gpucc::prune {

class Pruner {
 public:
  // `passes` are the texts of one source, for the host and for each target, and must outlive this.
  Pruner(ArrayRef<StringRef> passes, const IsVetted& is_vetted);

  // `later_text` is whatever else will be compiled with the pass. If any pass is not well formed,
  // each comes back as it is.
  std::string Prune(size_t pass, StringRef later_text = "");

  // As FindDifferingFunctions.
  std::optional<std::vector<Lines>> Compare(size_t pass, size_t other) const;

 private:
  Pass PassAt(size_t pass) const { return {texts_[pass], outlines_[outline_of_[pass]]}; }

  std::vector<StringRef> texts_;
  NameTable names_;
  std::vector<Name> roots_;
  std::vector<Outline> outlines_;   // Equal texts are common, and are read once.
  std::vector<size_t> outline_of_;  // By pass. Empty if any is not well formed.
};

}  // namespace gpucc::prune
