#include "lib/prune/reachability.h"

namespace gpucc::prune {

std::vector<bool> FindNeeded(const Outline& outline, ArrayRef<Name> roots, const NameTable& names) {
  std::vector<bool> needed(outline.pieces.size());
  std::vector<Name> pending = roots.vec();
  const auto need = [&](size_t piece) {
    needed[piece] = true;
    const Span uses = outline.pieces[piece].uses;
    llvm::append_range(pending, ArrayRef(outline.uses).slice(uses.begin, uses.end - uses.begin));
  };

  std::vector<uint32_t> unmet;   // By piece: how many of its conditions.
  std::vector<uint32_t> owners;  // By condition.
  std::vector<llvm::SmallVector<uint32_t, 2>> waiting(names.limit());  // Conditions, by name.
  for (const auto& [index, piece] : llvm::enumerate(outline.pieces)) {
    unmet.push_back(piece.conditions.size());
    if (piece.conditions.empty()) need(index);
    for (const Condition& condition : piece.conditions) {
      for (const Name name : condition) waiting[name].push_back(owners.size());
      owners.push_back(index);
    }
  }

  std::vector<bool> met(owners.size());
  while (!pending.empty()) {
    const Name name = pending.back();
    pending.pop_back();
    for (const uint32_t condition : waiting[name]) {
      if (met[condition]) continue;
      met[condition] = true;
      if (--unmet[owners[condition]] == 0) need(owners[condition]);
    }
    waiting[name].clear();
  }
  return needed;
}

}  // namespace gpucc::prune
