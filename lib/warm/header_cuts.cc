#include "lib/warm/header_cuts.h"

#include "lib/formats/code_lines.h"

namespace gpucc::warm {
namespace {

// The state that gcc keeps on stacks, and how deep each is.
struct PragmaState {
  int visibility = 0;
  int options = 0;
  int packing = 0;
  bool is_unknown = false;

  bool is_initial() const { return visibility == 0 && options == 0 && packing == 0 && !is_unknown; }
};

// These concern only the next statement or declaration, or are for other compilers.
bool LeavesNoState(StringRef pragma) {
  if (pragma.starts_with("omp"))
    return !ContainsAny(pragma, {"target", "requires", "assum", "begin"});
  return StartsWithAny(
      pragma, {"unroll", "nounroll", "ivdep", "GCCunroll", "GCCivdep", "GCCnovector", "nv_",
               "hd_warning", "diag", "clang", "once", "warning("});
}

void Apply(StringRef directive, PragmaState& state) {
  const std::string packed = ReplaceAll(directive, " ", "");
  StringRef pragma = packed;
  if (!pragma.consume_front("#pragma")) {
    state.is_unknown = true;
  } else if (pragma.consume_front("GCCdiagnostic")) {
    // A warning that is turned on for the header's lines would be lost.
    state.is_unknown |= !StartsWithAny(pragma, {"push", "pop", "ignored\""});
  } else if (pragma.consume_front("GCCvisibility")) {
    state.visibility += pragma.starts_with("push") ? 1 : -1;
  } else if (IsOneOf(pragma, {"GCCpush_options", "GCCpop_options"})) {
    state.options += pragma.contains("push") ? 1 : -1;
  } else if (StartsWithAny(pragma, {"GCCtarget", "GCCoptimize"})) {
    state.is_unknown |= state.options == 0;
  } else if (pragma.starts_with("pack(push") || pragma == "pack(pop)") {
    state.packing += pragma.contains("push") ? 1 : -1;
  } else {
    state.is_unknown |= !LeavesNoState(pragma);
  }
  state.is_unknown |= std::min({state.visibility, state.options, state.packing}) < 0;
}

}  // namespace

std::optional<HeaderCuts> HeaderCuts::Find(StringRef text) {
  std::optional<Braces> braces = MatchBraces(text);
  if (!braces) return std::nullopt;
  HeaderCuts cuts;
  cuts.braces_ = *std::move(braces);
  PragmaState state;
  ForEachCodeLine(text, [&](const CodeLine& line) {
    if (!line.text.starts_with("#")) return;
    const bool was_initial = state.is_initial();
    Apply(line.text, state);
    if (state.is_initial() != was_initial) cuts.changes_.push_back(line.text.end());
  });
  return cuts;
}

bool HeaderCuts::IsAllowed(const char* place) const {
  return (llvm::lower_bound(changes_, place) - changes_.begin()) % 2 == 0 &&
         braces_.IsAtTopLevel(place);
}

}  // namespace gpucc::warm
