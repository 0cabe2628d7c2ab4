#include "lib/support/spelling.h"

namespace gpucc {

std::string ClosestSpelling(StringRef word, ArrayRef<StringRef> choices) {
  StringRef best;
  unsigned limit = word.size() < 4 ? 1 : 2;  // Two swapped letters count as two edits.
  for (const StringRef choice : choices) {
    const unsigned edits = word.edit_distance_insensitive(choice, true, limit);
    if (edits < limit || (edits == limit && best.empty())) {
      best = choice;
      limit = std::max(edits, 1U);
    }
  }
  return best.str();
}

}  // namespace gpucc
