#include "lib/prune/reachability.h"

namespace gpucc::prune {

std::vector<bool> FindNeeded(const Outline& outline, ArrayRef<Name> roots, const NameTable& names,
                             ArrayRef<uint32_t> left_out) {
  std::vector<bool> needed(outline.pieces.size());
  std::vector<Name> pending = roots.vec();
  const auto need = [&](size_t piece) {
    needed[piece] = true;
    const Span uses = outline.pieces[piece].uses;
    llvm::append_range(pending, ArrayRef(outline.uses).slice(uses.begin, uses.end - uses.begin));
  };

  std::vector<uint32_t> unmet(outline.pieces.size());  // How many of its conditions.
  for (const uint32_t piece : left_out) ++unmet[piece];
  std::vector<uint32_t> owners;  // By condition.
  // For each name, a linked list of the conditions that wait for it. The first link ends them all.
  struct Link {
    uint32_t condition;
    uint32_t next;
  };
  std::vector<Link> links(1);
  std::vector<uint32_t> first_link(names.limit());
  for (const auto& [index, piece] : llvm::enumerate(outline.pieces)) {
    unmet[index] += piece.conditions.size();
    if (unmet[index] == 0) need(index);
    for (const Condition& condition : piece.conditions) {
      for (const Name name : condition) {
        links.push_back({static_cast<uint32_t>(owners.size()), first_link[name]});
        first_link[name] = links.size() - 1;
      }
      owners.push_back(index);
    }
  }

  std::vector<bool> met(owners.size());
  while (!pending.empty()) {
    const Name name = pending.back();
    pending.pop_back();
    for (uint32_t link = std::exchange(first_link[name], 0); link != 0; link = links[link].next) {
      const uint32_t condition = links[link].condition;
      if (met[condition]) continue;
      met[condition] = true;
      if (--unmet[owners[condition]] == 0) need(owners[condition]);
    }
  }
  return needed;
}

}  // namespace gpucc::prune
