// The results of each part of a source in earlier passes, so that a later pass can reuse them.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "lib/preprocess/printer.h"
#include "lib/preprocess/reads.h"
#include "lib/preprocess/source.h"

namespace gpucc::preprocess {

// The result of expanding a text part or evaluating an #if. It is valid in any pass that has the
// same macro definitions and printer state.
struct Outcome {
  Definitions definitions;
  Printer::State before;
  Printer::State after;
  std::string text;
  bool holds = false;  // For an #if.
};

struct Memo {
  Tokens operands;  // Of a directive.
  const Macro* macro = nullptr;
  System system = System::kNo;  // The file's flag when `operands` and `macro` were read.
  std::vector<Outcome> outcomes;

  // An outcome that is valid with the running pass's macros, or null.
  const Outcome* Recall(const Printer::State& before) const {
    for (const Outcome& outcome : outcomes) {
      if (outcome.before == before && StillHold(outcome.definitions)) return &outcome;
    }
    return nullptr;
  }

  void Remember(Outcome outcome, const Reads& reads) {
    // A header that is read again and again with other macros would gather any number.
    constexpr size_t kMaxOutcomes = 8;
    if (!reads.is_repeatable() || outcomes.size() == kMaxOutcomes) return;
    outcome.definitions = reads.definitions();
    outcomes.push_back(std::move(outcome));
  }
};

class Memos {
 public:
  Memo& operator[](const Part& part) {
    if (part.id >= memos_.size()) memos_.resize((size_t{part.id} * 2) + 1);
    if (!memos_[part.id]) memos_[part.id] = std::make_unique<Memo>();
    return *memos_[part.id];
  }

 private:
  std::vector<std::unique_ptr<Memo>> memos_;
};

}  // namespace gpucc::preprocess
